@import org.starwright.studio.task.*
@param Form form
@param String version
@param Review review
@template.task.fields(form = form, version = version)
<div id="review">@template.task.review(review = review)</div>
