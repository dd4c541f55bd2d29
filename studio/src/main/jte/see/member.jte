@import java.util.List
@import java.util.Map
@import org.starwright.report.Outline
@import org.starwright.report.Timeline
@import org.starwright.studio.see.Browsing
@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Problem
@import org.starwright.studio.web.Words
@param Outline.Entry entry
@param List<String> key
@param Timeline timeline = null
@param Problem problem = null
@template.see.head(entry = entry, tab = "member")
<form class="row">
  @for(int index = 0; index < entry.key().size(); index++)
    <label>${entry.key().get(index)} <input name="key" value="${index < key.size() ? key.get(index) : ""}"></label>
  @endfor
  <button>Show</button>
</form>
@if(problem != null)
  @template.part.problem(problem = problem)
@elseif(timeline == null)
  <p class="muted">Give a member's key, or follow one from the <a href="${Links.object(entry.name())}/stored">stored rows</a>.</p>
@else
  <ol class="timeline">
    @for(Timeline.Version version : timeline.versions())
      <li class="${version.to() == null ? "current" : null}">
        <h2>
          @if(version.from() == null)Without history@elseif(version.equals(timeline.versions().get(0)))From the beginning@if(version.to() != null) to ${Words.time(version.to())}@endif@elseif(version.to() == null)Since ${Words.time(version.from())}@else${Words.time(version.from())} to ${Words.time(version.to())}@endif
          <span class="badge">key ${version.surrogate()}</span>
          @if(version.from() != null && version.to() == null)<span class="badge good">current</span>@endif
        </h2>
        <div class="card">
          <dl>
            @for(Map.Entry<String, Object> value : version.values().entrySet())
              <div>
                <dt>${value.getKey()}</dt>
                <dd>@if(version.changed().contains(value.getKey()))<mark title="Changed in this version">${value.getValue() == null ? "null" : Words.brief(value.getValue())}</mark>@elseif(value.getValue() == null)<span class="null">null</span>@else${Words.brief(value.getValue())}@endif</dd>
              </div>
            @endfor
          </dl>
          @for(Timeline.Facts facts : version.facts())
            <p class="facts">
              <a href="${Links.to(Links.object(facts.fact()) + "/stored", Browsing.FILTER + facts.link() + "_key", version.surrogate())}">${Words.count(facts.rows(), "row")} of ${facts.fact()}</a>@if(!facts.link().equals(entry.name())), as ${facts.link()}@endif
              @for(Map.Entry<String, String> sum : facts.sums().entrySet())<span class="muted">· ${sum.getKey()}</span> ${sum.getValue()} @endfor
            </p>
          @else
            <p class="facts muted">No fact points to this version.</p>
          @endfor
        </div>
      </li>
    @endfor
  </ol>
@endif
