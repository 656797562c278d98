/** @import {Form, Game, State} from './server.js' */
/** @import {Editor} from './fields.js' */
import {DraftForm, typesOf} from './drafts.js';
import {ElementCache, arrange, button, byId, make, setText, byIdAs} from './dom.js';
import {card} from './fields.js';
import {count, viewers} from './format.js';
import {PrefabChoice} from './prefabs.js';
import {RequestError, request, change, refresh} from './server.js';

/**
 * @param {Element} element a component's card
 * @param {number | undefined} left
 */
function showTimer(element, left) {
  const timer = element.querySelector('.timer');
  if (timer) setText(timer, typeof left === 'number' ? `${count(left)} ${left === 1 ? 'tick' : 'ticks'} left` : '');
}

/** The panel that shows and edits the selected entity, the singletons, or the draft of a new entity. */
export class EntityPanel {
  /** A handle, or empty for the singletons. */
  entity = '';
  #spawning = false;
  /** @type {ElementCache<Editor>} */
  #cards = new ElementCache();
  #follow = byIdAs('follow', HTMLInputElement);
  #game;
  #types;
  #draftForm;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#types = typesOf(game, 'component', 'singleton');
    this.#draftForm = this.#compose();
    byId('singletons').addEventListener('click', () => this.open(''));
    byId('spawn').addEventListener('click', () => this.#switchTo('', true));
    byId('destroy').addEventListener('click', () => this.#change('destroy', []));
    byId('undo').addEventListener('click', () => void this.#undo());
    this.#follow.addEventListener('change', () => this.#sendFocus());
    addEventListener('pagehide', () => this.entity && void request('focus', [['entity', '']]).catch(RequestError.of));
    addEventListener('hashchange', () => this.#openFromAddress());
    this.#label();
    this.#openFromAddress();
  }

  #openFromAddress() {
    const entity = /^#(\d{1,9}v\d{1,9})$/.exec(location.hash)?.[1] ?? '';
    if (entity !== this.entity) this.open(entity);
  }

  /** @param {string} entity */
  open(entity) {
    this.#switchTo(entity, false);
  }

  /**
   * @param {string} entity
   * @param {boolean} spawning
   */
  #switchTo(entity, spawning) {
    this.entity = entity;
    this.#spawning = spawning;
    history.replaceState(null, '', `#${entity}`);
    this.#cards = new ElementCache();
    this.#draftForm = this.#compose();
    byId('components').replaceChildren();
    setText(byId('refusal'), '');
    this.#label();
    this.#sendFocus();
  }

  #label() {
    setText(byId('handle'), this.#spawning ? 'New entity' : this.entity ? `Entity ${this.entity}` : 'Singletons');
    byId('following').hidden = byId('destroy').hidden = !this.entity;
    byId('composer').hidden = !this.entity && !this.#spawning;
  }

  #sendFocus() {
    change('focus', [['entity', this.#follow.checked ? this.entity : '']]).catch(RequestError.of);
    refresh();
  }

  #compose() {
    const options = {prompt: 'Add a component', verb: this.#spawning ? 'Create' : 'Add', many: this.#spawning};
    const prefabs = this.#spawning ? this.#game.prefabs : [];
    const prefab = new PrefabChoice(prefabs, () => draftForm.setComplete(prefab.read().length > 0));
    /** @type {DraftForm} */
    const draftForm = new DraftForm(byId('composer'), typesOf(this.#game, 'component'), options, async form => {
      if (this.#spawning) {
        this.open(/** @type {{entity: string}} */ (await change('spawn', [...prefab.read(), ...form])).entity);
      } else {
        await change('add', [['entity', this.entity], ...form]);
        draftForm.clear();
      }
    });
    if (prefabs.length > 0) byId('composer').prepend(prefab.element);
    return draftForm;
  }

  /**
   * @param {string} route
   * @param {Form} form
   */
  async #change(route, form) {
    setText(byId('refusal'), '');
    try {
      return await change(route, [['entity', this.entity], ...form]);
    } catch (error) {
      setText(byId('refusal'), RequestError.of(error).message);
      return null;
    }
  }

  async #undo() {
    const restored = /** @type {{entity: string} | null} */ (await this.#change('undo', []));
    if (restored) this.open(restored.entity);
  }

  /**
   * @param {string} label
   * @returns {Editor}
   */
  #card(label) {
    const {entity} = this;
    const type = this.#types.get(label);
    if (!type) throw new TypeError(`The game has no component ${label}.`);
    const writer = this.#game.schema.writers.find(({component}) => component === type.name)?.system ?? '';
    const note = make('span', 'soft', writer);
    if (writer) note.title = `${writer} writes this, and may overwrite an edit in the next tick`;
    const remove = button('small edits', '×', `Remove ${label}`, () => this.#change('remove', [['type', label]]));
    const timer = make('span', 'soft timer');
    timer.title = 'The component goes by itself. An edit of a field leaves the timer running';
    const editor = card(label, type, {
      commit: (path, text) => change('set', [['entity', entity], ['type', label], [path, text]]),
      open: target => this.open(target),
    }, timer, note, ...(entity ? [remove] : []));
    const marks = this.#game.replication[type.name];
    if (marks) editor.element.append(make('p', 'soft replication', `For views: ${marks.join(', ')}`));
    if (label !== 'VisibleTo') return editor;
    const players = editor.element.appendChild(make('p', 'soft'));
    return {
      ...editor,
      show(fields) {
        editor.show(fields);
        setText(players, `Seen by ${viewers(fields)}`);
      },
    };
  }

  /** @param {State} state */
  show(state) {
    byId('removal').hidden = !state.removal;
    byId('undo').hidden = !state.removal?.undoable;
    setText(byId('removed'), state.removal?.text ?? '');
    const gone = this.entity !== '' && !state.alive;
    const empty = !this.#spawning && Object.keys(state.values).length === 0;
    setText(byId('fate'), gone ? 'is not alive' : empty && !this.entity ? 'The game has none.' : '');
    byId('components').classList.toggle('gone', gone);
    byId('following').hidden = byId('destroy').hidden = gone || !this.entity;
    byId('composer').hidden = gone || (!this.entity && !this.#spawning);
    // A dead entity's last values stay on show.
    if (gone || this.#spawning) return;
    arrange(byId('components'), Object.entries(state.values).map(([label, fields]) => {
      const editor = this.#cards.get(label, () => this.#card(label));
      editor.show(fields);
      showTimer(editor.element, state.timers[label]);
      return editor.element;
    }));
    this.#cards.sweep();
    this.#draftForm.exclude(Object.keys(state.values));
  }
}
