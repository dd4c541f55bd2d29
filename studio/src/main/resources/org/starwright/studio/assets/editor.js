import { exchange } from './exchange.js';

const form = document.getElementById('editing');
const review = document.getElementById('review');
const dark = matchMedia('(prefers-color-scheme: dark)');

ace.config.set('basePath', '/lib/ace');
const editor = ace.edit('editor', {
  mode: 'ace/mode/yaml', useWorker: false, tabSize: 2, useSoftTabs: true, newLineMode: 'unix', fontSize: 14,
  showPrintMargin: false, enableKeyboardAccessibility: true, wrap: true, highlightActiveLine: false,
});
const paint = () => editor.setTheme(dark.matches ? 'ace/theme/tomorrow_night' : 'ace/theme/textmate');
dark.addEventListener('change', paint);
paint();

let version;
let savedText;
let sentText;
let marker;
let replacing = false;

/** Takes in what the review says: a text to go on from, and the line of a fault. */
function follow(isLatest) {
  const given = review.querySelector('#given')?.dataset;
  if (given?.saved === 'true') {
    savedText = sentText;
    version = given.version;
  } else if (given && isLatest) {
    // Over newer typing the text is passed over, and the next request joins the two again.
    const text = (given.text ?? '').replaceAll('\r\n', '\n');
    if (text !== editor.getValue()) {
      const cursor = editor.getCursorPosition();
      replacing = true;
      editor.session.setValue(text);
      editor.moveCursorToPosition(cursor);
      replacing = false;
    }
    savedText = version === undefined ? text : null;
    version = given.version;
  }
  const fault = review.querySelector('#fault')?.dataset;
  const row = fault && Math.min(Math.max(fault.line - 1, 0), editor.session.getLength() - 1);
  editor.session.setAnnotations(fault ? [{ row, type: 'error', text: fault.message }] : []);
  editor.session.removeMarker(marker);
  marker = fault && editor.session.addMarker(new ace.Range(row, 0, row, 1), 'faulty-line', 'fullLine');
}

function goTo(line) {
  editor.resize(true);
  editor.gotoLine(Number(line), 0, false);
  editor.scrollToLine(line - 1, true, false);
  editor.focus();
}

function values() {
  sentText = editor.getValue();
  return new URLSearchParams({ version, text: sentText });
}

const server = exchange(form, values, (answer, isLatest) => {
  review.replaceChildren(answer);
  follow(isLatest);
});

follow(true);
goTo(Number(new URLSearchParams(location.search).get('line')) || review.querySelector('#fault')?.dataset.line || 1);

editor.on('change', () => replacing || server.edited(true));
editor.commands.addCommand({ name: 'save', bindKey: { win: 'Ctrl-S', mac: 'Command-S' }, exec: () => form.requestSubmit() });
review.addEventListener('click', event => {
  const fault = review.querySelector('#fault');
  if (fault && event.target.closest('.notice a')) {
    event.preventDefault();
    goTo(fault.dataset.line);
  }
});
addEventListener('beforeunload', event => {
  if (editor.getValue() !== savedText) {
    event.preventDefault();
  }
});
