@import java.util.List
@import org.starwright.report.ObjectReport
@import org.starwright.report.RunReport
@import org.starwright.sql.Values
@import org.starwright.studio.web.Links
@import org.starwright.studio.web.Words
@param RunReport report
<p class="muted">As of ${Values.text(report.asOf().withNano(0))}, in ${Words.seconds(report.elapsed())}.</p>
@for(String warning : report.warnings())<p class="notice warning lines">${warning}</p>@endfor
!{List<ObjectReport> touched = report.objects().stream().filter(object -> object.rows().read() + object.inserted() + object.updated() + object.deleted() + object.notes().size() > 0).toList();}
@if(touched.size() < report.objects().size())<p>No rows are read or changed in ${Words.count(report.objects().size() - touched.size(), touched.isEmpty() ? "object" : "other object")}.</p>@endif
<div class="scroll" tabindex="0" hidden="${touched.isEmpty()}">
  <table>
    <thead>
    <tr><th>Object</th><th>Kind</th><th class="number">Read</th><th class="number">Inserted</th><th class="number">Updated</th><th class="number">Deleted</th><th class="number">Rejected</th><th>Notes</th></tr>
    </thead>
    <tbody>
    @for(ObjectReport object : touched)
      <tr>
        <td><a href="${Links.object(object.name())}">${object.name()}</a></td>
        <td>${object.kind()}</td>
        @for(long count : new long[] {object.rows().read(), object.inserted(), object.updated(), object.deleted(), object.rows().rejected()})
          <td class="number ${count == 0 ? "muted" : ""}">${Words.number(count)}</td>
        @endfor
        <td class="wrap">${String.join("; ", object.notes())}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
@if(!report.structures().isEmpty())
  <h2>Changes of structure</h2>
  <ul>@for(String change : report.structures())<li>${change}</li>@endfor</ul>
@endif
@for(RunReport.Sample sample : report.samples())
  <h2>Some changed rows of ${sample.object()}</h2>
  <div class="scroll" tabindex="0">
    <table>
      <thead><tr>@for(String heading : sample.headings())<th>${heading}</th>@endfor</tr></thead>
      <tbody>
      @for(List<String> row : sample.rows())
        <tr class="${List.of("added", "after").contains(row.get(0)) ? "added" : "removed"}">@for(String value : row)<td>${value}</td>@endfor</tr>
      @endfor
      </tbody>
    </table>
  </div>
@endfor
