@import org.starwright.sql.Column
@import java.util.Map
@import org.starwright.engine.Row
@import org.starwright.report.Grid
@import org.starwright.studio.see.CellLinks
@import org.starwright.studio.web.Words
@param Grid grid
@param CellLinks links = CellLinks.NONE
@for(Row row : grid.rows())
  !{Map<String, Object> named = grid.named(row);}
  <tr>
    @for(int index = 0; index < grid.columns().size(); index++)
      !{Column column = grid.columns().get(index); String link = links.of(column.name(), named); String text = Words.brief(row.get(index));}
      <td class="${column.type().isNumber() ? "number" : null}" title="${text.length() > 50 ? text : null}">@if(row.get(index) == null)<span class="null">null</span>@elseif(link != null)<a href="${link}">${text}</a>@else${text}@endif</td>
    @endfor
  </tr>
@endfor
