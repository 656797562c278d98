/** @import {Form, Pending} from './server.js' */
import {make, setText} from './dom.js';
import {summarize} from './format.js';
import {RequestError, request} from './server.js';

/**
 * An entity of a prefab on one line, above its children.
 * @param {Pending} spawn
 * @returns {HTMLElement}
 */
function tree({values, children}) {
  const line = make('span', 'values');
  summarize(line, values);
  line.title = JSON.stringify(values);
  const item = make('li', '', line, make('ul'));
  for (const child of children) item.lastElementChild?.append(tree(child));
  return item;
}

/** Lets the draft of a new entity start from one of the game's prefabs, and shows what that holds. */
export class PrefabChoice {
  #choice = make('select');
  #preview = make('ul');
  #problem = make('p', 'problem');
  element = make('div', 'prefab', this.#choice, this.#preview, this.#problem);

  /**
   * @param {string[]} names canonical, as in demo.Foes.GOBLIN
   * @param {() => void} changed
   */
  constructor(names, changed) {
    this.#choice.ariaLabel = 'Prefab';
    this.#choice.append(new Option('No prefab', ''));
    /** @type {HTMLOptGroupElement | undefined} */
    let file;
    for (const name of names) {
      const dot = name.lastIndexOf('.');
      if (file?.label !== name.slice(0, dot)) {
        file = this.#choice.appendChild(make('optgroup'));
        file.label = name.slice(0, dot);
      }
      file.append(new Option(name.slice(dot + 1), name));
    }
    this.#choice.addEventListener('change', () => {
      changed();
      this.#show().catch(error => setText(this.#problem, RequestError.of(error).message));
    });
  }

  /** @returns {Form} empty if none is chosen */
  read() {
    return this.#choice.value ? [['prefab', this.#choice.value]] : [];
  }

  async #show() {
    const name = this.#choice.value;
    this.#preview.replaceChildren();
    setText(this.#problem, '');
    if (!name) return;
    const spawn = /** @type {Pending} */ (await request('prefab', this.read()));
    if (name === this.#choice.value) this.#preview.replaceChildren(tree(spawn));
  }
}
