@import org.starwright.studio.see.CellLinks
@import org.starwright.report.Grid
@import org.starwright.studio.web.Words
@param Grid grid
<p class="muted" role="status">${grid.truncated() ? "The first " : ""}${Words.count(grid.rows().size(), "row")}.</p>
@template.part.grid(grid = grid)
