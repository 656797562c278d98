// Builds the input controls for the fields of one component or message. A path is the names and positions that lead to
// a field, joined by "/".
/** @import {Field, FieldType, Fields, Form, Json, Scalar, Type} from './server.js' */
import {arrange, button, make, replaceOnTyping, setText} from './dom.js';
import {RequestError} from './server.js';

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {(value: Json | undefined) => void} show takes a live value, or undefined for zero
 * @property {() => Form} read what is in the controls, by path
 * @property {(path: string, problem: string) => boolean} showError shows it at that field, and clears the rest
 *
 * @typedef {object} EditorContext
 * @property {((path: string, text: string) => Promise<unknown>) | null} commit null for a draft, which is sent whole
 * @property {(entity: string) => void} open
 */

/**
 * @param {string} name
 * @param {string} hint
 * @param {...HTMLElement} controls
 */
function fieldRow(name, hint, ...controls) {
  const label = make('span', 'label', name);
  label.title = `${name}: ${hint}`;
  const problem = make('p', 'problem');
  problem.role = 'alert';
  return {problem, element: make('div', 'field', label, make('span', 'control', ...controls), problem)};
}

/**
 * @param {Scalar} type
 * @returns {[control: HTMLInputElement | HTMLSelectElement, zero: Json, hint: string]}
 */
function controlOf(type) {
  if (typeof type === 'object' && 'enum' in type) {
    return [make('select', '', ...type.enum.map(name => new Option(name))), type.enum[0] ?? '', 'enum'];
  }
  const input = make('input');
  input.type = type === 'boolean' ? 'checkbox' : 'text';
  input.spellcheck = false;
  input.autocomplete = 'off';
  if (type !== 'boolean') replaceOnTyping(input);
  if (typeof type === 'object') return [input, '', `text of up to ${type.string} bytes`];
  if (type === 'entity') input.placeholder = 'none';
  return [input, type === 'entity' || type === 'char' ? '' : 0, type];
}

/** @param {Json} value */
function textOf(value) {
  if (Object.is(value, -0)) return '-0';
  // An input would drop line breaks and hide other control characters.
  return String(value ?? '').replaceAll(/\\(?=u[\dA-F]{4})|[\p{Cc}\p{Cs}]/giu,
    hidden => `\\u${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`);
}

/**
 * A field that has the focus stays selected, so that typing replaces a live value and never adds to it.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} text
 */
function replaceText(control, text) {
  control.value = text;
  if (control instanceof HTMLInputElement && control === document.activeElement) control.select();
}

/**
 * @param {string} name
 * @param {Scalar} type
 * @param {string} path
 * @param {EditorContext} context
 * @returns {Editor}
 */
function scalar(name, type, path, context) {
  const [control, zero, hint] = controlOf(type);
  control.ariaLabel = path.replaceAll('/', ' ');
  const box = control instanceof HTMLInputElement && control.type === 'checkbox' ? control : null;
  const link = button('small', '→', 'Go to this entity', () => context.open(control.value));
  const {element, problem} = fieldRow(name, hint, control, ...(type === 'entity' && context.commit ? [link] : []));
  const text = () => (box ? String(box.checked) : control.value);
  /** @type {Json} */
  let live = zero;
  // From the first key press until the value is accepted or cancelled, live values do not overwrite the control.
  let typing = false;

  const display = () => {
    if (box) box.checked = live === true;
    else if (control.value !== textOf(live)) replaceText(control, textOf(live));
    link.hidden = !live;
  };
  /** @param {string} message */
  const setError = message => {
    setText(problem, message);
    control.ariaInvalid = String(message !== '');
    if (message) problem.scrollIntoView({block: 'nearest'});
  };
  /** @param {boolean} now */
  const setTyping = now => {
    typing = now;
    control.classList.toggle('typed', now && context.commit !== null);
  };
  const commit = async () => {
    if (!typing || !context.commit) return;
    const sent = text();
    try {
      await context.commit(path, sent);
      if (text() === sent) setTyping(false);
      setError('');
    } catch (error) {
      setError(RequestError.of(error).message);
      if (control.type !== 'text') setTyping(false);
    }
  };
  // Live values also wait while the control is in use, since changing its text would lose the caret or selection.
  let inUse = false;
  control.addEventListener('focus', () => (inUse = control.type === 'text'));
  control.addEventListener('pointerdown', () => (inUse = !box));
  control.addEventListener('input', () => setTyping(true));
  const finish = () => {
    inUse = false;
    void commit();
  };
  control.addEventListener('blur', finish);
  if (control.type !== 'text') control.addEventListener('change', finish);
  element.addEventListener('keydown', event => {
    if (event.key === 'Enter') finish();
    else if (event.target === control) inUse ||= control.type === 'text';
    if (event.key !== 'Escape' || !context.commit) return;
    setTyping(false);
    setError('');
    display();
    control.blur();
  });
  display();
  return {
    element,
    show(value) {
      live = value ?? zero;
      if (!typing && !inUse) display();
    },
    read: () => [[path, text()]],
    showError(errorPath, message) {
      setError(errorPath === path ? message : '');
      return errorPath === path;
    },
  };
}

/**
 * @param {string} name
 * @param {{array: number, of: FieldType}} type
 * @param {string} path
 * @param {EditorContext} context
 * @returns {Editor}
 */
function array(name, type, path, context) {
  /** @type {Editor[]} */
  const items = [];
  const length = make('span', 'soft');
  const fewer = button('small', '−', `Shorten ${name}`, () => requestSize(items.length - 1));
  const more = button('small repeats', '+', `Lengthen ${name}`, () => requestSize(items.length + 1));
  const {element, problem} = fieldRow(name, `up to ${type.array} elements`, length, fewer, more);
  const nested = element.appendChild(make('div', 'nested'));

  /** @param {number} size */
  function resize(size) {
    items.splice(size);
    while (items.length < size) items.push(editor(`${items.length}`, type.of, `${path}/${items.length}`, context));
    arrange(nested, items.map(item => item.element));
    setText(length, `${size} of ${type.array}`);
    fewer.disabled = size === 0;
    more.disabled = size === type.array;
  }
  /** @param {number} size */
  async function requestSize(size) {
    setText(problem, '');
    if (!context.commit) resize(size);
    else await context.commit(path, `${size}`).catch(error => setText(problem, RequestError.of(error).message));
  }
  resize(0);
  return {
    element,
    show(value) {
      const values = Array.isArray(value) ? value : [];
      resize(values.length);
      items.forEach((item, i) => item.show(values[i]));
    },
    read: () => [[path, items.length], ...items.flatMap(item => item.read())],
    showError: (errorPath, message) => items.map(item => item.showError(errorPath, message)).includes(true),
  };
}

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} list where in it the fields go
 * @param {Field[]} fields
 * @param {string} path
 * @param {EditorContext} context
 * @returns {Editor}
 */
function group(element, list, fields, path, context) {
  const members = fields.map(({name, type}) => ({name, part: editor(name, type, `${path}/${name}`, context)}));
  list.append(...members.map(({part}) => part.element));
  return {
    element,
    show: value => members.forEach(({name, part}) => part.show(/** @type {Fields | undefined} */ (value)?.[name])),
    read: () => members.flatMap(({part}) => part.read()),
    showError: (errorPath, message) => members.map(({part}) => part.showError(errorPath, message)).includes(true),
  };
}

/**
 * @param {string} name
 * @param {FieldType} type
 * @param {string} path
 * @param {EditorContext} context
 * @returns {Editor}
 */
function editor(name, type, path, context) {
  if (typeof type === 'object' && 'array' in type) return array(name, type, path, context);
  if (typeof type === 'object' && 'fields' in type) {
    const {element} = fieldRow(name, 'record');
    return group(element, element.appendChild(make('div', 'nested')), type.fields, path, context);
  }
  return scalar(name, type, path, context);
}

/**
 * A titled card with a type's fields. Paths begin with the label.
 * @param {string} label
 * @param {Type} type
 * @param {EditorContext} context
 * @param {...HTMLElement} extras for the title's line
 */
export function card(label, type, context, ...extras) {
  const title = make('span', '', label);
  title.title = type.name;
  const element = make('div', context.commit ? 'component' : 'component draft', make('h4', '', title, ...extras));
  element.dataset['type'] = label;
  return group(element, element, type.fields, label, context);
}
