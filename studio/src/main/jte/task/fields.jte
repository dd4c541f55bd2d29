@import java.util.List
@import org.starwright.studio.task.*
@param Form form
@param String version
<div id="fields">
  <input id="version" type="hidden" name="version" value="${version}">
  @for(Form.Section section : form.sections())
    <section class="card" data-key="${section.title()}">
      <h2>${section.title()}</h2>
      @if(!section.hint().isEmpty())<p class="muted">${section.hint()}</p>@endif
      <div class="controls">
        @for(Control control : section.controls())
          @template.task.labelled(control = control)
        @endfor
      </div>
      @if(!section.rows().isEmpty())
        <div class="grid">
          @if(section.hasTicks())@template.task.ticks()@endif
          <table>
            <thead><tr>@for(String heading : section.headings())<th scope="col">${heading}</th>@endfor</tr></thead>
            <tbody>
              @for(List<Control> row : section.rows())
                <tr>@for(Control control : row)<td>@template.task.control(control = control, bare = true)</td>@endfor</tr>
              @endfor
            </tbody>
          </table>
        </div>
      @endif
    </section>
  @endfor
  @for(var list : form.suggestions().entrySet())
    <datalist id="${list.getKey()}">@for(Option option : list.getValue())<option value="${option.value()}">${option.label()}</option>@endfor</datalist>
  @endfor
  @for(var kept : form.kept().entrySet())
    @for(String value : kept.getValue())<input type="hidden" name="${kept.getKey()}" value="${value}">@endfor
  @endfor
</div>
