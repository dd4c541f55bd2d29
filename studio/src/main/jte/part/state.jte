@import org.starwright.report.Outline
@import org.starwright.studio.see.Drawings
@param Outline.State state
<span class="badge ${Drawings.tone(state)}">${state.label()}</span>
