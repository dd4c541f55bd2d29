@import org.starwright.sql.Values
@import java.util.Locale
@import org.starwright.api.Activity
@import org.starwright.report.RunReport
@import org.starwright.studio.web.Problem
@param Activity activity
!{Activity.State state = activity.state();}
<div id="activity" data-state="${state.name().toLowerCase(Locale.ROOT)}">
  @if(state == Activity.State.RUNNING)
    !{Activity.Step step = activity.step();}
    <div class="card">
      <p id="step" role="status" hx-get="/runs/activities/${activity.id()}" hx-trigger="load delay:300ms" hx-target="#activity" hx-swap="outerHTML">
        @if(step == null)Starting…@else Step ${step.done() + 1} of ${step.total()}: ${step.action()} <strong>${step.object()}</strong>@endif
      </p>
      <progress aria-labelledby="step" value="${step == null ? 0 : step.done()}" max="${step == null ? 1 : step.total()}"></progress>
      <form id="cancel" hx-preserve method="post" action="/runs/activities/${activity.id()}/cancel"><button id="cancel-button">Cancel</button></form>
    </div>
  @elseif(state == Activity.State.SUCCEEDED && activity.planned() != null)
    <form class="notice heading" method="post" action="/runs">
      <span role="status">This is what a run would do. Nothing has been changed.</span>
      <input type="hidden" name="objects" value="${String.join(",", activity.planned().objects())}">
      <input type="hidden" name="rebuild" value="${String.join(",", activity.planned().rebuild())}">
      <input type="hidden" name="as_of" value="${Values.text(activity.planned().asOf())}">
      @if(activity.planned().prune())<input type="hidden" name="prune" value="1">@endif
      @if(activity.planned().allowDeletes())<input type="hidden" name="allow_deletes" value="1">@endif
      <button name="action" value="run" class="primary">Run</button>
    </form>
  @elseif(state == Activity.State.SUCCEEDED)
    <p class="notice good" role="status">Done.</p>
  @elseif(state == Activity.State.CANCELLED)
    <p class="notice warning" role="status">It was cancelled. What had not committed is rolled back.</p>
  @else
    @template.part.problem(problem = Problem.of(activity.failure()))
  @endif
  @for(String message : activity.messages())<p class="lines">${message}</p>@endfor
  @for(RunReport report : activity.reports())
    @template.part.report(report = report)
  @endfor
</div>
