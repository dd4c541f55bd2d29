@import org.starwright.report.RowPage
@import org.starwright.sql.Column
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.see.CellLinks
@param RowPage page
@param Browsing browsing
@param CellLinks links
<form action="${browsing.path()}">
  @if(browsing.sort() != null)<input type="hidden" name="sort" value="${browsing.sort()}">@endif
  @if(browsing.descending())<input type="hidden" name="descending" value="1">@endif
  <div class="heading">
    <button class="small">Filter</button>
    @if(!browsing.filters().isEmpty())<a href="${browsing.path()}">Clear</a>@endif
    <span class="muted">Under a column, type part of a value or a comparison such as “&gt;= 10”. “=” alone finds null.</span>
    @template.part.pager(page = page, browsing = browsing)
  </div>
  <div class="scroll tall" tabindex="0">
    <table class="rows">
      <thead>
      <tr>
        @for(Column column : page.grid().columns())
          !{boolean sorted = column.name().equals(browsing.sort());}
          <th class="${column.type().isNumber() ? "number" : null}" aria-sort="${!sorted ? null : browsing.descending() ? "descending" : "ascending"}">
            <a href="${browsing.toSort(column.name())}" title="${column.type().toString()}">${column.name()}${!sorted ? "" : browsing.descending() ? " ↓" : " ↑"}</a>
            <input id="filter-${page.grid().columns().indexOf(column)}" hx-preserve name="${Browsing.FILTER + column.name()}" value="${browsing.filters().get(column.name())}" aria-label="Filter ${column.name()}" size="1" autocomplete="off">
          </th>
        @endfor
      </tr>
      </thead>
      <tbody>@template.part.cells(grid = page.grid(), links = links)</tbody>
    </table>
  </div>
</form>
