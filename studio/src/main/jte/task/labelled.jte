@import org.starwright.studio.task.*
@param Control control
!{Control.Kind kind = control.kind();}
@if(kind == Control.Kind.HIDDEN)
  <input type="hidden" id="${control.id()}" name="${control.name()}" value="${control.value()}">
@elseif(kind == Control.Kind.WORDS || kind == Control.Kind.LINK)
  <p class="wide">@template.task.control(control = control)</p>
@elseif(kind == Control.Kind.SEVERAL)
  !{var options = control.groups().values().stream().flatMap(java.util.List::stream).toList();}
  <fieldset class="wide" id="${control.id()}">
    <legend>${control.label()}</legend>
    <input type="hidden" name="${control.name()}" value="">
    <div class="several" style="--longest: ${options.stream().mapToInt(option -> option.label().length()).max().orElse(0)}ch">
      @for(Option option : options)
        <label><input type="checkbox" name="${control.name()}" value="${option.value()}" checked="${control.has(option)}"> ${option.label()}</label>
      @else
        <span class="muted">There are none yet.</span>
      @endfor
    </div>
    @if(options.size() > 4)@template.task.ticks()@endif
  </fieldset>
@else
  <div class="${kind == Control.Kind.LINES || kind == Control.Kind.FLAG || kind == Control.Kind.BUTTON ? "wide" : "single"}" data-key="${control.name()}">
    @if(kind == Control.Kind.FLAG)
      <label>@template.task.control(control = control) ${control.label()}</label>
    @else
      @if(kind != Control.Kind.BUTTON)<label for="${control.id()}">${control.label()}</label>@endif
      @template.task.control(control = control)
    @endif
    @if(!control.hint().isEmpty())<small id="hint-${control.name()}" class="muted">${control.hint()}</small>@endif
  </div>
@endif
