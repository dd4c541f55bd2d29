@import org.starwright.studio.web.Problem
@param Problem problem
@param boolean retries
<h1>${problem.isBusy() ? "A run is under way" : "That did not work"}</h1>
@template.part.problem(problem = problem)
@if(retries)<p class="muted" data-reload>This page loads by itself when the warehouse is free.</p>@endif
