<h1>Pivot</h1>
<p>The project has no fact or model to ask yet.</p>
