@import org.starwright.studio.see.CellLinks
@import java.util.Map
@import org.starwright.report.PastRun
@import org.starwright.sql.Values
@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Words
@param PastRun run
!{Map<String, Object> summary = run.summary();}
<div class="heading">
  <h1>Run ${Values.text(summary.get("run"))}</h1>
  @template.see.run_status(status = Values.text(summary.get("status")))
  <a class="button" href="${Links.to("/runs/rejects", "f.run", summary.get("run"))}">Its rejects</a>
</div>
<p class="muted"><code>${Values.text(summary.get("command"))}</code> started at ${Words.time(summary.get("started_at"))}, as of ${Words.time(summary.get("as_of"))}, and took ${Values.text(summary.get("seconds"))} s.</p>
@if(summary.get("message") != null)<p class="notice error lines">${Values.text(summary.get("message"))}</p>@endif
@if(!run.objects().rows().isEmpty())
  @template.part.grid(grid = run.objects(), links = (CellLinks) (column, row) -> column.equals("object") ? Links.object(Values.text(row.get("object"))) : null)
@endif
