@import java.util.List
@param String label
@param String name
@param String chosen
@param List<String> attributes
<label>${label}
  <select name="${name}">
    <option value="">none</option>
    @for(String attribute : attributes)<option selected="${attribute.equalsIgnoreCase(chosen)}">${attribute}</option>@endfor
  </select>
</label>
