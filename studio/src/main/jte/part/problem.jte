@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Problem
@param Problem problem
<div class="notice ${problem.isBusy() ? "warning" : "error"}" role="alert">
  @if(problem.position() != null)
    @if(problem.position().file().matches(".*\\.ya?ml"))
      <a href="${Links.editor(problem.position())}">${problem.position().toString()}</a>
    @else
      <strong>${problem.position().toString()}</strong>
    @endif
  @endif
  <p class="lines">${problem.message()}</p>
  @if(problem.hint() != null)<p class="lines muted">${problem.hint()}</p>@endif
</div>
