@import java.util.List
@import org.starwright.studio.task.Review
@import org.starwright.studio.web.Links
@param String file
@param List<String> files
@param String text
@param String version
@param Review review
<link rel="stylesheet" href="/assets/task.css">
<script src="/lib/ace/ace.js" defer></script>
<script type="module" src="/assets/editor.js"></script>
<h1>${file}</h1>
@if(files.size() > 1)
  <nav class="tabs files" aria-label="The model's files">
    @for(String other : files)<a href="${Links.to("/editor", "file", other)}" aria-current="${other.equals(file) ? "page" : "false"}">${other}</a>@endfor
  </nav>
@endif
<form id="editing" class="workbench" method="post" action="/editor">
  <div>
    <div id="editor"></div>
    <small class="muted">Ctrl+S saves, Ctrl+F finds, and Esc leaves the editor. «hidden» stands for a password, which stays as it is unless you replace it.</small>
  </div>
  <aside aria-label="Review">
    <div class="row">
      <button class="primary" name="do" value="save">Save</button>
      <button name="do" value="check">Check</button>
      <span id="status" class="muted" role="status"></span>
    </div>
    <div id="review">@template.task.verdict(file = file, review = review, text = text, version = version)</div>
  </aside>
</form>
