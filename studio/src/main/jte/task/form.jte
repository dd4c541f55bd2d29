@import org.starwright.studio.task.*
@param Listing listing
@param Form form
@param String version
@param Review review
@param Receipt receipt = null
<link rel="stylesheet" href="/assets/task.css">
<script type="module" src="/assets/task.js"></script>
<h1>${listing.title()}</h1>
<p class="muted">${listing.purpose()}</p>
@if(receipt != null)
  <div class="notice good" role="status">
    <p>${receipt.summary()} @for(Link link : receipt.next()) @if(!link.address().startsWith("/tasks/" + listing.path()))<a href="${link.address()}">${link.label()}</a>@endif @endfor</p>
    @template.task.notes(notes = receipt.notes())
  </div>
@endif
<form id="task" class="workbench" method="post" action="/tasks/${listing.path()}" autocomplete="off" novalidate>
  @template.task.fields(form = form, version = version)
  <aside aria-label="Review">
    <div class="row">
      @if(listing.button().isEmpty())
        <button class="primary" name="do" value="save">Save</button>
        <button name="do" value="run">Save and run</button>
      @else
        <button class="primary" name="do" value="run">${listing.button()}</button>
      @endif
      <span id="status" class="muted" role="status"></span>
    </div>
    <div id="review">@template.task.review(review = review)</div>
  </aside>
</form>
