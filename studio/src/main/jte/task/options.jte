@import java.util.List
@import org.starwright.studio.task.*
@param Control control
@param List<Option> options
@for(Option option : options)<option value="${option.value()}" selected="${control.has(option)}">${option.label()}</option>@endfor
