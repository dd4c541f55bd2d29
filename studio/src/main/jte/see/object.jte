@import org.starwright.model.ObjectKind
@import java.util.List
@import org.starwright.report.Outline
@import org.starwright.studio.diagram.Diagram
@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Words
@param Outline.Entry entry
@param Diagram diagram
!{String name = entry.name();}
@template.see.head(entry = entry, tab = "")
<p>
  ${entry.description().summary()}
  @if(entry.description().rows() != null)<span class="muted">Stored as <code>${entry.description().table()}</code>, with ${Words.count(entry.description().rows(), "row")}.</span>@endif
</p>
<div class="surroundings">@template.part.diagram(diagram = diagram, label = "What feeds " + name + ", and what it feeds")</div>
<div class="heading section">
  <h2>Columns</h2>
  <div class="row">
    @if(entry.kind() == ObjectKind.FACT)<a class="button small" href="${Links.to("/stars", "fact", name)}">Star</a>@endif
    @if(entry.hasStoredRows())<a class="button small" href="${Links.to("/runs/rejects", "f.object", "=" + name)}">Rejects</a>@endif
    @if(List.of(ObjectKind.TABLE, ObjectKind.DIMENSION, ObjectKind.FACT).contains(entry.kind()))
      <a class="button small" href="${Links.to("/tasks/lookup", "object", name)}">Add a lookup</a>
      <a class="button small" href="${Links.to("/tasks/translate", "object", name)}">Translate a column</a>
      <a class="button small" href="${Links.to("/tasks/enumeration", "object1", name)}">Enumerate</a>
    @endif
    @if(entry.kind() == ObjectKind.DIMENSION)<a class="button small" href="${Links.to("/tasks/history", "dimension", name)}">History types</a>@endif
    @if(entry.kind() == ObjectKind.DICTIONARY)<a class="button small" href="${Links.to("/tasks/unmatched", "dictionary", name)}">Unmatched values</a>@endif
  </div>
</div>
@if(entry.state() == Outline.State.CURRENT || entry.state() == Outline.State.FILES_CHANGED)
  @template.see.columns(description = entry.description())
@else
  <p class="muted" role="status" hx-get="${Links.object(name)}" hx-trigger="load" hx-swap="outerHTML">Reading the source's header…</p>
@endif
