// The token has gone into a cookie, and should not stay in the address bar or the history.
{
  const address = new URL(location.href);
  if (address.searchParams.has('token')) {
    address.searchParams.delete('token');
    history.replaceState(null, '', address);
  }
}

const isBusy = async () => (await (await fetch('/api/status')).json()).busy;

async function untilFree() {
  do {
    await new Promise(resolve => setTimeout(resolve, 1000));
  } while (await isBusy());
}

// A page that found the warehouse busy loads again once it is free.
if (document.querySelector('[data-reload]')) {
  untilFree().then(() => location.reload());
}

// A page that can do without the warehouse asks whether another process has it.
{
  const badge = document.getElementById('elsewhere');
  const follow = async () => {
    if (await isBusy()) {
      badge.hidden = false;
      await untilFree();
    }
  };
  if (badge) {
    follow().catch(() => {}).finally(() => badge.remove());
  }
}

document.addEventListener('submit', event => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  }
});

document.addEventListener('keydown', event => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
    event.target.form?.requestSubmit();
  }
});

// A search box hides the rows of the table that it names, unless they hold its text.
document.addEventListener('input', event => {
  const table = event.target.dataset.filters;
  if (table) {
    const sought = event.target.value.toLowerCase();
    for (const row of document.querySelectorAll(`${table} tbody tr`)) {
      row.hidden = !row.textContent.toLowerCase().includes(sought);
    }
  }
});

// The box under the pointer or the focus shows its own arrows and neighbours.
for (const kind of ['mouseover', 'focusin']) {
  document.addEventListener(kind, event => {
    const diagram = event.target.closest?.('.diagram');
    const chosen = event.target.closest?.('.box')?.dataset.box;
    const near = new Set([chosen]);
    for (const route of diagram?.querySelectorAll('.route') ?? []) {
      const {from, to} = route.dataset;
      if (route.classList.toggle('near', from === chosen || to === chosen)) {
        near.add(from).add(to);
      }
    }
    diagram?.querySelectorAll('.box').forEach(box => box.classList.toggle('far', chosen !== undefined && !near.has(box.dataset.box)));
  });
}

for (const diagram of document.querySelectorAll('.diagram')) {
  const chosen = diagram.querySelector('.chosen')?.getBoundingClientRect();
  const frame = diagram.getBoundingClientRect();
  if (chosen) {
    diagram.scrollTo(chosen.x - frame.x - frame.width / 2, chosen.y - frame.y - frame.height / 2);
  }
}

for (const failure of ['htmx:sendError', 'htmx:timeout']) {
  document.addEventListener(failure, event => {
    event.detail.target.textContent = 'The studio does not answer. Is `starwright serve` still running?';
  });
}
