@import org.starwright.report.RowPage
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.web.Words
@param RowPage page
@param Browsing browsing
!{long last = browsing.offset() + page.grid().rows().size();}
<nav class="pager" aria-label="Pages">
  <span class="muted" role="status">
    @if(page.grid().rows().isEmpty())No rows here.@else${Words.number(browsing.offset() + 1)} to ${Words.number(last)} of ${page.partial() ? "the first " : ""}${Words.count(page.total(), "row")}@endif
  </span>
  @if(browsing.page() > 1)<a class="button small" rel="prev" href="${browsing.toPage(browsing.page() - 1)}">Previous</a>@endif
  @if(last < page.total())<a class="button small" rel="next" href="${browsing.toPage(browsing.page() + 1)}">Next</a>@endif
</nav>
