@import org.starwright.report.Outline
@import org.starwright.report.Profile
@import org.starwright.report.RowPage
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.see.CellLinks
@import org.starwright.studio.web.Links
@param Outline.Entry entry
@param String stage
@param Browsing browsing
@param boolean isProfile
@param String later = null
@param RowPage page = null
@param CellLinks links = null
@param Profile profile = null
!{String base = Links.object(entry.name()) + "/" + stage;}
@template.see.head(entry = entry, tab = stage)
<div class="heading">
  <nav class="switch" aria-label="Rows or profile">
    <a href="${browsing.filtered(base)}" aria-current="${isProfile ? "false" : "page"}">Rows</a>
    <a href="${browsing.filtered(base + "/profile")}" aria-current="${isProfile ? "page" : "false"}">Profile</a>
  </nav>
  <span class="muted">${stage.equals("raw") ? "As the source has them." : stage.equals("valid") ? "Typed, computed and checked, as a run would take them." : "As the warehouse holds them."}</span>
</div>
@if(later != null)
  <p class="muted" role="status" hx-get="${later}" hx-trigger="load" hx-swap="outerHTML">Reading the rows…</p>
@else
  @template.see.stage(entry = entry, stage = stage, browsing = browsing, page = page, links = links, profile = profile)
@endif
