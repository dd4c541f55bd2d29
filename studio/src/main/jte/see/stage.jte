@import org.starwright.report.Outline
@import org.starwright.report.Profile
@import org.starwright.report.RowPage
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.see.CellLinks
@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Words
@param Outline.Entry entry
@param String stage
@param Browsing browsing
@param RowPage page = null
@param CellLinks links = null
@param Profile profile = null
<div id="stage">
  @if(profile == null ? page.partial() : profile.partial())
    <p class="notice" role="status" hx-get="${Links.to(browsing.toPage(browsing.page()), "whole", "1")}" hx-trigger="load delay:500ms" hx-target="#stage" hx-swap="outerHTML">
      This comes from the first rows of a large source. The rest is being read@if(stage.equals("valid")), and may still change types, lookups and which rows are kept@endif.
    </p>
  @endif
  @if(profile == null)
    @template.part.rows(page = page, browsing = browsing, links = links)
  @else
    !{String rows = Links.object(entry.name()) + "/" + stage;}
    <p class="muted">
      @if(profile.rows() < profile.total())
        From a sample of ${Words.number(profile.rows())} of the ${Words.count(profile.total(), "row")}${browsing.filters().isEmpty() ? "" : " that pass the filters"}.
        <a href="${Links.to(browsing.toPage(1), "exact", "1")}">Profile them all</a>
      @else
        From ${profile.partial() ? "the first" : "all"} ${Words.count(profile.rows(), "row")}${browsing.filters().isEmpty() ? "" : " that pass the filters"}.
      @endif
    </p>
    <div class="scroll" tabindex="0">
      <table id="profile">
        <thead><tr><th>Column</th><th>Type</th><th>Filled</th><th class="number">Null</th><th class="number">Distinct</th><th>Least</th><th>Greatest</th><th>Commonest</th></tr></thead>
        <tbody>
        @for(Profile.Entry column : profile.columns())
          <tr>
            <td>${column.column().name()}</td>
            <td class="muted">${column.column().type().toString()}</td>
            <td><progress value="${column.filled()}" max="${Math.max(1, profile.rows())}" aria-label="Filled"></progress></td>
            <td class="number">@if(column.filled() < profile.rows())<a href="${browsing.toValue(rows, column.column().name(), "")}">${Words.number(profile.rows() - column.filled())}</a>@else<span class="muted">0</span>@endif</td>
            <td class="number">${Words.number(column.distinct())}</td>
            <td class="narrow">${Words.brief(column.least())}</td>
            <td class="narrow">${Words.brief(column.greatest())}</td>
            <td class="wrap">
              @if(column.distinct() == column.filled() && column.filled() > 1)
                <span class="muted">all differ</span>
              @else
                @for(Profile.Frequency common : column.commonest())
                  <a class="chip" href="${browsing.toValue(rows, column.column().name(), Words.brief(common.value()))}"><span>${Words.brief(common.value())}</span> <small>×${Words.number(common.rows())}</small></a>
                @endfor
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  @endif
</div>
