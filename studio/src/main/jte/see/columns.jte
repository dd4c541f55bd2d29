@import org.starwright.report.ObjectDescription
@import org.starwright.studio.web.Links
@param ObjectDescription description
<div class="scroll">
  <table id="columns">
    <thead><tr><th>Name</th><th>Type</th><th>Lineage</th></tr></thead>
    <tbody>
    @for(ObjectDescription.Field field : description.fields())
      <tr>
        <td><a href="${Links.lineage(description.name(), field.name())}">${field.name()}</a>@if(!field.stored()) <span class="badge">not stored</span>@endif</td>
        <td>${field.type()}</td>
        <td class="wrap muted">${field.lineage()}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
