@import org.starwright.studio.task.Review
@param String file
@param Review review
@param String text = null
@param String version = null
@param String success = null
@param Boolean insistable = false
@if(version != null)<div id="given" hidden data-version="${version}" data-saved="${String.valueOf(text == null)}" data-text="${text}"></div>@endif
!{var position = review.problem() == null ? null : review.problem().position();}
@if(position != null && position.file().equals(file))<div id="fault" hidden data-line="${position.line()}" data-message="${review.problem().message()}"></div>@endif
@if(success != null)<p class="notice good" role="status">${success}</p>@endif
@template.task.review(review = review)
@if(insistable)
  <p class="muted">The model itself is sound, but the check against its sources did not pass.</p>
  <button name="do" value="insist">Save all the same</button>
@endif
