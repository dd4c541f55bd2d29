@import org.starwright.report.ObjectDescription
@import org.starwright.report.Outline
@import org.starwright.studio.diagram.Diagram
@param Outline.Entry entry
@param String column
@param Diagram diagram
@template.see.head(entry = entry, tab = "lineage")
<h2>Lineage of ${column}</h2>
@for(ObjectDescription.Field field : entry.description().fields())
  @if(field.name().equals(column))<p>${field.lineage()} <span class="muted">Its type is ${field.type()}.</span></p>@endif
@endfor
@if(entry.state() == Outline.State.NOT_LOADED)<p class="notice">Columns that come straight from the source are traced once ${entry.name()} has been loaded.</p>@endif
@template.part.diagram(diagram = diagram, label = "What " + column + " is made from, and what is made from it")
