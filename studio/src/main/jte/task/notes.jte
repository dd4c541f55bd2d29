@import java.util.List
@param List<String> notes
!{List<String> warnings = notes.stream().filter(note -> note.startsWith("Warning: ")).toList();}
@for(String warning : warnings)<p class="notice warning lines">${warning}</p>@endfor
@if(notes.size() > warnings.size())
  <details>
    <summary>What was decided, and why</summary>
    <ul>@for(String note : notes)@if(!warnings.contains(note))<li>${note}</li>@endif@endfor</ul>
  </details>
@endif
