@param String folder
<h1>Welcome</h1>
<p>There is no <code>starwright.yaml</code> in <code>${folder}</code> yet.</p>
<div class="row"><a class="button primary" href="/tasks/start">Start from files or a database</a></div>
