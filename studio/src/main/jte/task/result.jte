@import java.util.List
@import org.starwright.api.ModelDraft
@import org.starwright.engine.Row
@import org.starwright.sql.Column
@import org.starwright.studio.task.RowTable
@import org.starwright.studio.web.Links
@param String object
@param String address
@param List<ModelDraft.Field> fields = null
@param RowTable rows = null
@if(fields == null)
  <div hx-get="${address}/result" hx-trigger="load delay:300ms" hx-target="#result"></div>
@else
  <h2>Fields of <a href="${Links.object(object)}">${object}</a></h2>
  <ul class="fields">@for(ModelDraft.Field field : fields)<li>${field.name()} <span class="muted">${field.type()}</span></li>@endfor</ul>
  @if(rows != null)
    <h2>Its first rows</h2>
    <div class="scroll" tabindex="0" role="group" aria-label="First rows">
      <table>
        <thead><tr>@for(Column column : rows.columns())<th scope="col" class="${column.type().isNumber() ? "number" : null}">${column.name()}</th>@endfor</tr></thead>
        <tbody>
          @for(Row row : rows.rows())
            <tr>@for(int index = 0; index < rows.columns().size(); index++)<td class="${rows.columns().get(index).type().isNumber() ? "number" : null}">${row.text(index)}</td>@endfor</tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
@endif
