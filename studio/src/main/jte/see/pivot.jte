@import java.util.List
@import org.starwright.report.ModelTerms
@import org.starwright.report.Question
@import org.starwright.studio.web.Problem
@param List<String> models
@param Question question
@param String across
@param boolean totals
@param ModelTerms terms = null
@param Problem problem = null
<script src="/lib/chart/chart.umd.min.js" defer></script>
<script src="/assets/chart.js" defer></script>
<div class="heading">
  <h1>Pivot</h1>
  <form class="row" action="/pivot">
    <select name="model" aria-label="Model">@for(String model : models)<option selected="${model.equalsIgnoreCase(question.model())}">${model}</option>@endfor</select>
    <button>Open</button>
  </form>
</div>
@if(terms == null)
  @template.part.problem(problem = problem)
@else
  <form class="card" action="/pivot" hx-get="/pivot" hx-trigger="load, change, submit" hx-target="#answer" hx-replace-url="true" hx-sync="this:replace" hx-indicator="#answer">
    <input type="hidden" name="model" value="${terms.name()}">
    <div class="row">
      @for(int index = 0; index < 3; index++)
        @template.see.attribute(label = List.of("Down", "Then by", "And by").get(index), name = "by", chosen = index < question.by().size() ? question.by().get(index) : "", attributes = terms.attributes())
      @endfor
      @template.see.attribute(label = "Across", name = "across", chosen = across, attributes = terms.attributes())
      <label class="grow">Where <input name="where" value="${String.join(" AND ", question.where())}" placeholder="a SQL condition on attributes"></label>
    </div>
    <div class="row" role="group" aria-label="Measures">
      @for(String measure : terms.measures())
        <label><input type="checkbox" name="measure" value="${measure}" checked="${question.measures().isEmpty() ? measure.equals(terms.measures().get(0)) : question.measures().contains(measure)}"> ${measure}</label>
      @endfor
      <label class="apart"><input type="checkbox" name="totals" value="1" checked="${totals}"> Totals</label>
    </div>
  </form>
  <div id="answer"><p class="muted" role="status">Asking…</p></div>
@endif
