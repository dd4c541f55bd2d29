import { exchange, request } from './exchange.js';

const form = document.getElementById('task');
const server = exchange(form, () => new URLSearchParams(new FormData(form)), (answer, isLatest) => {
  update(form.querySelector('#fields'), answer.querySelector('#fields'), isLatest);
  form.querySelector('#review').replaceChildren(...answer.querySelector('#review').childNodes);
});

const keyOf = node => [node.nodeName, node.id, node.dataset?.key, node.name, node.type, node.type === 'checkbox' && node.value].join();

/** Brings an element up to date in place, so that focus, an open list and what was typed all stay. */
function update(old, fresh, isLatest) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const typed = old.value;
  const picked = fresh.value;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (!fresh.hasAttribute(name)) {
      old.removeAttribute(name);
    } else if (old.getAttribute(name) !== fresh.getAttribute(name)) {
      old.setAttribute(name, fresh.getAttribute(name));
    }
  }
  if (old.nodeName === 'SELECT') {
    if (old.textContent !== fresh.textContent) {
      old.replaceChildren(...fresh.childNodes);
    }
    old.value = isLatest ? picked : typed;
    return;
  }
  const unclaimed = Map.groupBy(old.childNodes, keyOf);
  const children = [...fresh.childNodes].map(child => {
    const match = unclaimed.get(keyOf(child))?.shift();
    if (match) {
      update(match, child, isLatest);
    }
    return match ?? child;
  });
  [...unclaimed.values()].flat().forEach(gone => gone.remove());
  children.forEach((child, index) => {
    if (old.childNodes[index] !== child) {
      old.insertBefore(child, old.childNodes[index] ?? null);
    }
  });
}

async function upload(input) {
  const files = [...input.files];
  input.value = '';
  for (const file of files) {
    const stored = await request('/tasks/upload?name=' + encodeURIComponent(file.name), { method: 'PUT', body: file });
    form.elements[input.dataset.picker]?.append(new Option(stored.text, 'file:' + stored.text, false, true));
  }
}

form.addEventListener('input', ({ target }) => {
  if (target.type === 'file') {
    server.after('Uploading…', () => upload(target));
    return;
  }
  // Whoever fills in a row means to use it.
  const tick = target.closest('tr')?.querySelector('[type=checkbox]');
  if (tick && tick !== target) {
    tick.checked = true;
  }
  server.edited(!['checkbox', 'select-one'].includes(target.type));
});

form.addEventListener('click', ({ target }) => {
  if (target.dataset.tick) {
    for (const box of target.closest('fieldset, .grid').querySelectorAll('[type=checkbox]')) {
      box.checked = target.dataset.tick === 'all';
    }
    server.edited(false);
  } else if (target.type === 'button') {
    server.press(target);
  }
});

// Enter saves, except beside a button that must be pressed first.
form.addEventListener('keydown', event => {
  const button = event.target.type === 'text' && event.target.closest('section').querySelector('button[name]');
  if (event.key === 'Enter' && button) {
    event.preventDefault();
    server.press(button);
  }
});
