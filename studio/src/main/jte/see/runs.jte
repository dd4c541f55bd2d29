@import java.util.List
@import java.util.Locale
@import java.util.Map
@import org.starwright.api.Activity
@import org.starwright.report.RowPage
@import org.starwright.sql.Values
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.web.Problem
@import org.starwright.studio.web.Words
@param List<String> jobs
@param List<Activity> activities
@param Browsing browsing
@param RowPage runs = null
@param Problem problem = null
@template.see.run_tabs(path = "/runs")
<form class="card" method="post" action="/runs">
  <div class="row">
    <button name="action" value="plan">Plan</button>
    <button name="action" value="run" class="primary">Run</button>
    <button name="action" value="deploy">Deploy</button>
    @for(String job : jobs)<button name="job" value="${job}">Job ${job}</button>@endfor
    <button name="action" value="undo" class="danger" data-confirm="Take back the last run that changed anything?">Undo</button>
  </div>
  <details>
    <summary>Options</summary>
    <div class="row">
      <label>Only these objects <input name="objects" placeholder="all"></label>
      <label>As of <input name="as_of" placeholder="now"></label>
      <label>Build these afresh <input name="rebuild" placeholder="none"></label>
    </div>
    <label><input type="checkbox" name="prune"> Drop the columns and objects that have left the model</label>
    <label><input type="checkbox" name="allow_deletes"> Accept deletions that look like a cut-off extract</label>
  </details>
</form>
@if(!activities.isEmpty())
  <h2>Started here</h2>
  <div class="row">
    @for(Activity activity : activities.subList(0, Math.min(8, activities.size())))
      <span><a href="/runs/activities/${activity.id()}">${activity.title()}</a> @template.see.run_status(status = activity.state().name().toLowerCase(Locale.ROOT))</span>
    @endfor
  </div>
@endif
@if(problem != null)
  <div data-reload>@template.part.problem(problem = problem)</div>
@else
  <div class="heading section">
    <h2>Past runs</h2>
    @template.part.pager(page = runs, browsing = browsing)
  </div>
  <div class="scroll">
    <table id="runs">
      <thead><tr><th>Run</th><th>Command</th><th>Status</th><th>Started</th><th>As of</th><th class="number">Seconds</th><th>Message</th></tr></thead>
      <tbody>
      @for(Map<String, Object> run : runs.grid().named())
        <tr>
          <td><a href="/runs/past/${Values.text(run.get("run"))}">Run ${Values.text(run.get("run"))}</a></td>
          <td>${Values.text(run.get("command"))}</td>
          <td>@template.see.run_status(status = Values.text(run.get("status")))</td>
          <td>${Words.time(run.get("started_at"))}</td>
          <td>${Words.time(run.get("as_of"))}</td>
          <td class="number">${Values.text(run.get("seconds"))}</td>
          <td class="muted">${Words.brief(run.get("message"))}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </div>
@endif
