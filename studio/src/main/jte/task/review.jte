@import org.starwright.studio.edit.Diff
@import org.starwright.studio.task.Review
@param Review review
@if(review.problem() != null)@template.part.problem(problem = review.problem())@endif
@if(!review.notice().isEmpty())<p class="notice warning lines" role="alert">${review.notice()}</p>@endif
@if(!review.missing().isEmpty())<p class="muted">Still needed: ${String.join(", ", review.missing())}.</p>@endif
@for(Diff diff : review.diffs())@template.task.diff(diff = diff)@endfor
