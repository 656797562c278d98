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
