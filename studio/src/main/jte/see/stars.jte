@import java.util.List
@import org.starwright.report.Outline
@import org.starwright.studio.diagram.Diagram
@import org.starwright.studio.web.Links
@param List<Outline.Entry> facts
@param Outline.Entry fact = null
@param Diagram diagram = null
@if(fact == null)
  <h1>Stars</h1>
  <p>The project has no facts yet.</p>
@else
  <div class="split">
    <nav class="list" aria-label="Facts">
      @for(Outline.Entry other : facts)
        <a href="${Links.to("/stars", "fact", other.name())}" aria-current="${other.equals(fact) ? "page" : "false"}">${other.name()}</a>
      @endfor
    </nav>
    <div>
      <div class="heading">
        <h1>${fact.name()}</h1>
        @template.part.state(state = fact.state())
        <div class="row">
          <a class="button" href="${Links.object(fact.name())}/stored">Rows</a>
          <a class="button" href="${Links.to("/pivot", "model", fact.name())}">Pivot</a>
        </div>
      </div>
      <p class="muted">${fact.description().summary()}</p>
      @template.part.diagram(diagram = diagram, label = "The star of " + fact.name(), arrows = false)
    </div>
  </div>
@endif
