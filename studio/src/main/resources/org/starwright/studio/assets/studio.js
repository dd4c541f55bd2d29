// The token has gone into a cookie, and should not stay in the address bar or the history.
{
  const address = new URL(location.href);
  if (address.searchParams.has('token')) {
    address.searchParams.delete('token');
    history.replaceState(null, '', address);
  }
}

if (document.querySelector('[data-reload]')) {
  setTimeout(() => location.reload(), 2000);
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
