@import org.starwright.model.ObjectKind
@import java.util.List
@import org.starwright.report.Outline
@import org.starwright.studio.web.Links
@param Outline.Entry entry
@param String tab
!{String base = Links.object(entry.name());}
<div class="heading">
  <h1>${entry.name()}</h1>
  <span class="badge">${entry.kind().toString()}</span>
  @template.part.state(state = entry.state())
  <form class="row" method="post" action="/runs">
    <input type="hidden" name="objects" value="${entry.name().replaceFirst("\\..*", "")}">
    <a class="button" href="${Links.editor(entry.position())}">Edit</a>
    <button name="action" value="plan">Plan</button>
    <button name="action" value="run" class="primary">Run</button>
  </form>
</div>
<nav class="tabs" aria-label="Views of ${entry.name()}">
  <a href="${base}" aria-current="${tab.isEmpty() ? "page" : "false"}">Overview</a>
  @if(!List.of(ObjectKind.VIEW, ObjectKind.ENUMERATION, ObjectKind.COPY).contains(entry.kind()))<a href="${base}/raw" aria-current="${tab.equals("raw") ? "page" : "false"}">Raw rows</a>@endif
  <a href="${base}/valid" aria-current="${tab.equals("valid") ? "page" : "false"}">Valid rows</a>
  @if(entry.hasStoredRows())
    <a href="${base}/stored" aria-current="${tab.equals("stored") ? "page" : "false"}">Stored rows</a>
    @if(entry.kind() == ObjectKind.DIMENSION)<a href="${base}/member" aria-current="${tab.equals("member") ? "page" : "false"}">Member history</a>@endif
  @endif
</nav>
