@import java.util.List
@import java.util.Map
@import org.starwright.studio.task.Listing
@param Map<String, List<Listing>> groups
<link rel="stylesheet" href="/assets/task.css">
<h1>Build</h1>
<p class="muted">Each form shows its change to the model, and checks it before it is saved. The <a href="/editor">text editor</a> covers the rest.</p>
@for(Map.Entry<String, List<Listing>> group : groups.entrySet())
  <h2>${group.getKey()}</h2>
  <div class="cards tasks">
    @for(Listing listing : group.getValue())
      <a class="card" href="/tasks/${listing.path()}"><strong>${listing.title()}</strong><br><span class="muted">${listing.purpose()}</span></a>
    @endfor
  </div>
@endfor
