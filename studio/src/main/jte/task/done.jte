@import org.starwright.studio.edit.Diff
@import org.starwright.studio.task.*
@param Receipt receipt
@param String address
@param boolean busy
<link rel="stylesheet" href="/assets/task.css">
<h1>${receipt.summary()}</h1>
@template.task.notes(notes = receipt.notes())
@if(busy)<p class="notice warning" role="alert">Another run is under way, so this one has not started. Start it once that has ended.</p>@endif
<form class="row" method="post" action="${address}">
  @if(receipt.isChange())
    <button name="do" value="deploy">Deploy</button>
    <button class="${receipt.activity() == null ? "primary" : null}" name="do" value="run">Run</button>
    @if(!receipt.shown().isEmpty())
      <button type="button" hx-get="${address}/result?preview=true" hx-target="#result">Preview</button>
    @endif
  @else
    <button name="do" value="run">Publish again</button>
  @endif
  <nav class="next" aria-label="Next steps">
    @for(Link link : receipt.next())<a href="${link.address()}">${link.label()}</a>@endfor
    <a href="/tasks">All tasks</a>
  </nav>
</form>
@if(receipt.activity() != null)@template.part.activity(activity = receipt.activity())@endif
@if(!receipt.shown().isEmpty())<div id="result" hx-get="${address}/result" hx-trigger="load"></div>@endif
@if(!receipt.diffs().isEmpty())
  <h2>What was saved</h2>
  @for(Diff diff : receipt.diffs())@template.task.diff(diff = diff)@endfor
@endif
