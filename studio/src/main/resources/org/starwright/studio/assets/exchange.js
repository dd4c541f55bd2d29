const TYPING_PAUSE = 200;

/** Sends a request, and gives the answer's text. Throws an element that tells a failure. */
export async function request(address, options) {
  const response = await fetch(address, { ...options, headers: { 'HX-Request': 'true' } });
  const text = await response.text();
  if (!response.ok) {
    throw parse(text);
  }
  return { text, redirect: response.headers.get('HX-Redirect') };
}

function parse(html) {
  const template = document.createElement('template');
  template.innerHTML = html;
  return template.content;
}

/**
 * Keeps a form in step with the server. Requests take turns, and the answer to a mere edit is dropped if the user has
 * edited again since. The form is aria-busy until the last answer is shown.
 */
export function exchange(form, values, show) {
  const status = form.querySelector('#status');
  let queue = Promise.resolve();
  let waiting = 0;
  let edits = 0;
  let timer = null;
  let leaving = false;

  const mark = () => form.setAttribute('aria-busy', waiting > 0 || timer !== null || leaving);

  function tell(failure) {
    const lost = Object.assign(document.createElement('p'), {
      className: 'notice error', role: 'alert', textContent: 'The studio does not answer. Is it still running?',
    });
    form.querySelector('#review').replaceChildren(failure instanceof Node ? failure : lost);
  }

  function inTurn(message, work) {
    clearTimeout(timer);
    timer = null;
    waiting++;
    mark();
    queue = queue.then(() => {
      status.textContent = message;
      return leaving || work();
    }).catch(tell).finally(() => {
      status.textContent = '';
      waiting--;
      mark();
    });
  }

  async function post(button) {
    const seen = edits;
    const body = values();
    if (button) {
      body.set(button.name, button.value);
    }
    const { text, redirect } = await request(form.getAttribute('action'), { method: 'POST', body });
    if (redirect) {
      leaving = true;
      location.assign(redirect);
    } else if (button || seen === edits) {
      show(parse(text), seen === edits);
    }
  }

  const press = button => inTurn('Working…', () => post(button));

  form.addEventListener('submit', event => {
    event.preventDefault();
    press(event.submitter ?? form.querySelector('.primary'));
  });
  addEventListener('pageshow', () => {
    leaving = false;
    mark();
  });
  mark();

  return {
    press,
    /** Does something first, and then asks the server. */
    after: (message, work) => inTurn(message, () => work().then(() => post())),
    edited(typing) {
      edits++;
      clearTimeout(timer);
      timer = setTimeout(() => inTurn('', post), typing ? TYPING_PAUSE : 0);
      mark();
    },
  };
}
