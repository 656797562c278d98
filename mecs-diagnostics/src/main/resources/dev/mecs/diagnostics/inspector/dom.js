// Helpers for building the page. Elements are made from nodes and strings and never from markup, so text from a game
// cannot become HTML.

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className = '', ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {string} label what it does, where the text is only a sign
 * @param {() => unknown} action
 */
export function button(className, text, label, action) {
  const element = make('button', className, text);
  if (label) element.ariaLabel = element.title = label;
  element.addEventListener('click', event => {
    event.stopPropagation();
    action();
  });
  return element;
}

/**
 * Makes a double click on any button one click. Its second click could otherwise land on whatever has taken the button's
 * place. A button of the class "repeats" counts each click on itself.
 */
export function ignoreDoubleClicks() {
  /** @type {HTMLButtonElement | null} */
  let first = null;
  addEventListener('click', event => {
    const target = event.target instanceof Element ? event.target.closest('button') : null;
    if (event.detail <= 1) {
      first = target;
    } else if (first && !(target === first && first.classList.contains('repeats'))) {
      event.stopPropagation();
      event.preventDefault();
    }
  }, {capture: true});
  // Enter clicks a button, and sends a draft, again and again while it is held.
  addEventListener('keydown', event => {
    const repeats = event.target instanceof Element && event.target.classList.contains('repeats');
    if (!event.repeat || event.key !== 'Enter' || repeats) return;
    event.stopPropagation();
    event.preventDefault();
  }, {capture: true});
}

/**
 * Makes typing replace a field's text, after the first click on it and after Enter. Another click places the caret.
 * @param {HTMLInputElement} input
 */
export function replaceOnTyping(input) {
  let editing = false;
  input.addEventListener('input', () => (editing = true));
  input.addEventListener('blur', () => (editing = false));
  input.addEventListener('keydown', event => {
    if (event.key !== 'Enter') return;
    editing = false;
    input.select();
  });
  // A click inside a selection clears it only after the event, so this stands in for what the first one would do.
  input.addEventListener('mousedown', event => {
    if (editing || event.button !== 0) return;
    editing = true;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

/** @param {string} id */
export const byId = id => byIdAs(id, HTMLElement);

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byIdAs(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new TypeError(`The page has no ${type.name} #${id}.`);
}

/**
 * Leaves equal text alone, so that a selection in it survives.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes these the children. Those that stay are not moved, so they keep the focus and a click that has begun.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of Array.from(parent.children)) {
    if (!wanted.has(child)) child.remove();
  }
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Caches elements by key, so that they survive updates. An entry that is not used between two sweeps is dropped.
 * @template T
 */
export class ElementCache {
  /** @type {Map<string, T>} */
  #kept = new Map();
  /** @type {Map<string, T>} */
  #used = new Map();

  /**
   * @param {string} key
   * @param {() => T} create
   */
  get(key, create) {
    const part = this.#used.get(key) ?? this.#kept.get(key) ?? create();
    this.#used.set(key, part);
    return part;
  }

  sweep() {
    this.#kept = this.#used;
    this.#used = new Map();
  }
}
