@import org.starwright.report.Outline
@import org.starwright.studio.diagram.Diagram
@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Words
@param Outline outline
@param Diagram diagram
@param String through
@param boolean busy
<div class="heading">
  <h1>Flow</h1>
  <span class="muted">${Words.count(outline.objects().size(), "object")}</span>
  <form class="row" action="/">
    <select name="through" aria-label="Show only the flow through">
      <option value="">Everything</option>
      @for(String name : outline.objects().stream().map(Outline.Entry::name).sorted().toList())<option selected="${name.equals(through)}">${name}</option>@endfor
    </select>
    <button>Show</button>
  </form>
  <form class="row" method="post" action="/runs">
    <button name="action" value="plan">Plan</button>
    <button name="action" value="run" class="primary">Run</button>
  </form>
</div>
@if(busy)<p class="notice warning" role="status" data-reload>A run is under way. These states and counts are from before it.</p>@endif
@template.part.diagram(diagram = diagram, label = "How the objects feed each other")
<div class="heading section">
  <h2>Objects</h2>
  <input type="search" placeholder="Find an object" aria-label="Find an object" data-filters="#objects">
</div>
<div class="scroll">
  <table id="objects">
    <thead><tr><th>Name</th><th>Kind</th><th>State</th><th class="number">Rows</th><th>Summary</th></tr></thead>
    <tbody>
    @for(Outline.Entry entry : outline.objects())
      <tr>
        <td><a href="${Links.object(entry.name())}">${entry.name()}</a></td>
        <td>${entry.kind().toString()}</td>
        <td>@template.part.state(state = entry.state())</td>
        <td class="number">@if(entry.description().rows() != null)<a href="${Links.object(entry.name())}/stored">${Words.number(entry.description().rows())}</a>@endif</td>
        <td class="wrap muted">${entry.description().summary()}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
