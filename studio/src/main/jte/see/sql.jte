@import java.util.List
@import org.starwright.report.ObjectDescription
@param List<ObjectDescription> tables
@param String first
<div class="split">
  <nav class="list" aria-label="Tables">
    @for(ObjectDescription table : tables)
      <details>
        <summary>${table.table()}</summary>
        @for(ObjectDescription.Field field : table.fields())
          @if(field.stored())<div>${field.name()} <span class="muted">${field.type()}</span></div>@endif
        @endfor
      </details>
    @endfor
  </nav>
  <div>
    <h1>SQL</h1>
    <form hx-post="/sql" hx-target="#answer" hx-indicator="#answer">
      <textarea name="query" rows="7" aria-label="Query" spellcheck="false" required>SELECT * FROM ${first} LIMIT 100</textarea>
      <div class="heading">
        <button class="primary">Run the query</button>
        <span class="muted">Ctrl+Enter. One SELECT over the stored and audit tables, for up to 10 s and 1,000 rows.</span>
      </div>
    </form>
    <div id="answer"></div>
  </div>
</div>
