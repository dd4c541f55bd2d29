<span class="ticks"><button type="button" class="small" data-tick="all">Tick all</button> <button type="button" class="small" data-tick="none">Tick none</button></span>
