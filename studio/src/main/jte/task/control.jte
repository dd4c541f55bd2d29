@import org.starwright.studio.task.*
@param Control control
@param boolean bare = false
!{Control.Kind kind = control.kind();}
!{String label = bare ? control.label() : null;}
!{String hint = bare || control.hint().isEmpty() ? null : "hint-" + control.name();}
@if(kind == Control.Kind.WORDS)
  ${control.label()}
@elseif(kind == Control.Kind.LINK)
  <a href="${control.value()}" aria-label="${bare ? control.label() + " " + control.hint() : null}">${control.label()}</a>
@elseif(kind == Control.Kind.CHOICE)
  <select id="${control.id()}" name="${control.name()}" aria-label="${label}" aria-describedby="${hint}">
    @for(var group : control.groups().entrySet())
      @if(group.getKey().isEmpty())
        @template.task.options(control = control, options = group.getValue())
      @else
        <optgroup label="${group.getKey()}">@template.task.options(control = control, options = group.getValue())</optgroup>
      @endif
    @endfor
  </select>
@elseif(kind == Control.Kind.FLAG)
  <input type="hidden" name="${control.name()}" value=""><input type="checkbox" id="${control.id()}" name="${control.name()}" checked="${!control.value().isEmpty()}" aria-label="${label}" aria-describedby="${hint}">
@elseif(kind == Control.Kind.LINES)
  <textarea id="${control.id()}" name="${control.name()}" rows="10" spellcheck="false" aria-describedby="${hint}">${control.value()}</textarea>
@elseif(kind == Control.Kind.UPLOAD)
  <input type="file" id="${control.id()}" data-picker="${control.value()}" multiple="${control.value().isEmpty()}" aria-describedby="${hint}">
@elseif(kind == Control.Kind.BUTTON)
  <button type="button" id="${control.id()}" name="${control.name()}">${control.label()}</button>
@else
  <input type="${kind == Control.Kind.DATE ? "date" : "text"}" id="${control.id()}" name="${control.name()}" value="${control.value()}" placeholder="${control.placeholder()}" list="${control.suggestions()}" spellcheck="false" aria-label="${label}" aria-describedby="${hint}">
@endif
