@import org.starwright.report.Grid
@import org.starwright.sql.Column
@import org.starwright.studio.see.CellLinks
@param Grid grid
@param CellLinks links = CellLinks.NONE
<div class="scroll tall" tabindex="0">
  <table class="rows">
    <thead><tr>@for(Column column : grid.columns())<th class="${column.type().isNumber() ? "number" : null}" title="${column.type().toString()}">${column.name()}</th>@endfor</tr></thead>
    <tbody>@template.part.cells(grid = grid, links = links)</tbody>
  </table>
</div>
