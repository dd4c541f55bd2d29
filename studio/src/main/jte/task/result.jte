@import java.util.List
@import org.starwright.api.ModelDraft
@import org.starwright.report.Grid
@import org.starwright.studio.see.CellLinks
@import org.starwright.studio.web.Links
@param String object
@param String address
@param List<ModelDraft.Field> fields = null
@param Grid rows = null
@param List<String> warnings = List.of()
@if(fields == null)
  <div hx-get="${address}/result" hx-trigger="load delay:300ms" hx-target="#result"></div>
@else
  <h2>Fields of <a href="${Links.object(object)}">${object}</a></h2>
  <ul class="fields">@for(ModelDraft.Field field : fields)<li>${field.name()} <span class="muted">${field.type()}</span></li>@endfor</ul>
  @if(rows != null)
    <h2>Its first rows</h2>
    @for(String warning : warnings)<p class="notice warning lines">${warning}</p>@endfor
    @template.part.grid(grid = rows)
  @endif
@endif
