@import org.starwright.engine.Row
@import org.starwright.report.Pivot
@import org.starwright.studio.web.Words
@param Pivot.Line line
@for(Row cell : line.cells())@for(Object value : cell.values())<td class="number">${Words.measure(value)}</td>@endfor@endfor
