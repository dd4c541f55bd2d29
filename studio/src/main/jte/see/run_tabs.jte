@param String path
<h1>Runs</h1>
<nav class="tabs" aria-label="Runs">
  <a href="/runs" aria-current="${path.equals("/runs") ? "page" : "false"}">Start and history</a>
  <a href="/runs/rejects" aria-current="${path.equals("/runs/rejects") ? "page" : "false"}">Rejects</a>
  <a href="/runs/unmatched" aria-current="${path.equals("/runs/unmatched") ? "page" : "false"}">Unmatched values</a>
</nav>
