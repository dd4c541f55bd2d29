@import gg.jte.Content
@import java.util.List
@import org.starwright.api.Activity
@import org.starwright.studio.web.Site
@param String title
@param String project
@param List<Site.Link> navigation
@param String path
@param Activity running = null
@param Content body
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"allowEval": false, "historyCacheSize": 0, "refreshOnHistoryMiss": true, "responseHandling": [{"code": "204", "swap": false}, {"code": "...", "swap": true}]}'>
  <title>${title} · ${project} · Starwright</title>
  <link rel="icon" href="/assets/star.svg">
  <link rel="stylesheet" href="/assets/studio.css">
  <script src="/lib/htmx/htmx.min.js" defer></script>
  <script src="/assets/studio.js" defer></script>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header>
  <a class="brand" href="/"><img src="/assets/star.svg" alt="" width="20" height="20"> Starwright <span>${project}</span></a>
  <nav aria-label="Studio">
    @for(Site.Link link : navigation)
      <a href="${link.path()}" aria-current="${path.equals(link.path()) || path.startsWith(link.path().equals("/") ? "/objects/" : link.path() + "/") ? "page" : "false"}">${link.label()}</a>
    @endfor
  </nav>
  @if(running != null && !path.startsWith("/runs/activities/"))
    <a class="badge busy" href="/runs/activities/${running.id()}">${running.title()} is under way</a>
    @elseif(running == null && !path.equals("/tasks/start") && (path.startsWith("/tasks") || path.equals("/editor")))
      <span id="elsewhere" class="badge busy" role="status" hidden>A run is under way</span>
    @endif
</header>
<main id="main">
${body}
</main>
</body>
</html>
