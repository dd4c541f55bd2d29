@import java.util.Locale
@import org.starwright.report.RowPage
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.see.CellLinks
@param String title
@param RowPage page
@param Browsing browsing
@param CellLinks links
@template.see.run_tabs(path = browsing.path())
@if(page.total() == 0 && browsing.filters().isEmpty())
  <p class="muted">There are no ${title.toLowerCase(Locale.ROOT)}.</p>
@else
  @template.part.rows(page = page, browsing = browsing, links = links)
@endif
