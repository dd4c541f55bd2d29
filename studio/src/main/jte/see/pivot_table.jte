@import org.starwright.report.Pivot
@import org.starwright.studio.web.Words
@param Pivot pivot
@param String chart
!{int groups = pivot.lines().isEmpty() ? 0 : pivot.lines().get(0).cells().size();}
@if(pivot.truncated())<p class="notice warning">Only the first lines and columns are shown. Narrow the question with Where.</p>@endif
@if(pivot.lines().isEmpty())
  <p class="muted">No rows meet the condition.</p>
@else
  <div class="scroll short" tabindex="0">
    <table id="pivot" class="rows">
      <thead>
      @if(!pivot.across().isEmpty())
        <tr>
          @for(String attribute : pivot.down())<td></td>@endfor
          @for(int group = 0; group < groups; group++)
            <th class="number" scope="colgroup" colspan="${pivot.measures().size()}">${group == pivot.across().size() ? "Total" : pivot.across().get(group).isEmpty() ? "(none)" : pivot.across().get(group)}</th>
          @endfor
        </tr>
      @endif
      <tr>
        @for(String attribute : pivot.down())<th>${attribute}</th>@endfor
        @for(int group = 0; group < groups; group++)@for(String measure : pivot.measures())<th class="number">${measure}</th>@endfor@endfor
      </tr>
      </thead>
      <tbody>
      @for(Pivot.Line line : pivot.lines())
        <tr>
          @for(String label : line.labels())<th scope="row">${label.isEmpty() ? "(none)" : Words.brief(label)}</th>@endfor
          @template.see.pivot_line(line = line)
        </tr>
      @endfor
      </tbody>
      @if(pivot.total() != null)
        <tfoot><tr><th scope="row" colspan="${pivot.down().size()}">Total</th>@template.see.pivot_line(line = pivot.total())</tr></tfoot>
      @endif
    </table>
  </div>
  @if(pivot.down().isEmpty() && pivot.across().isEmpty())
    <p class="muted">Choose an attribute under Down to break this down, and to see a chart.</p>
  @else
    <div class="card chart" data-chart="${chart}">
      <div class="row">
        <select aria-label="Charted measure">@for(String measure : pivot.measures())<option>${measure}</option>@endfor</select>
        <select aria-label="Kind of chart"><option value="bar">Bars</option><option value="stack">Stacked bars</option><option value="line">Lines</option></select>
      </div>
      <div class="canvas"><canvas role="img" aria-label="A chart of the table above"></canvas></div>
    </div>
  @endif
@endif
