<h1>Studio</h1>
<form method="post" action="/runs"><button class="primary">Run</button></form>
