@import org.starwright.studio.edit.Diff
@param Diff diff
<h3>${diff.file()} @if(diff.isNew())<span class="badge">new file</span>@endif</h3>
<div class="diff numbered" tabindex="0" role="group" aria-label="Changes to ${diff.file()}">
  @for(Diff.Line line : diff.lines())
    @if(line.kind() == Diff.Kind.ADDED)
      <ins data-line="${line.number()} +">${line.text()}</ins>
    @elseif(line.kind() == Diff.Kind.REMOVED)
      <del data-line="−">${line.text()}</del>
    @elseif(line.kind() == Diff.Kind.GAP)
      <div class="hunk">⋯</div>
    @else
      <div data-line="${line.number()}  ">${line.text()}</div>
    @endif
  @endfor
</div>
