/** @import {Form, Type} from './server.js' */
/** @import {Editor} from './fields.js' */
import {arrange, button, make, setText} from './dom.js';
import {card} from './fields.js';
import {RequestError} from './server.js';

/** A form for drafting new components or a message. The drafts are sent together, so all apply or none does. */
export class DraftForm {
  /** @type {Map<string, Editor>} */
  #drafts = new Map();
  #cards = make('div');
  #problem = make('p', 'problem');
  #choice = make('select');
  #types;
  #send;
  #submit;
  /** @type {string[]} */
  #excluded = [];
  #complete = false;
  #sending = false;

  /**
   * @param {HTMLElement} parent
   * @param {Map<string, Type>} types by label
   * @param {{prompt: string, verb: string, many: boolean, extras?: HTMLElement[], about?: () => string}} options
   *     `about` gives the handle that a draft's first entity field starts with
   * @param {(form: Form) => Promise<unknown>} send
   */
  constructor(parent, types, options, send) {
    this.#types = types;
    this.#send = send;
    this.#choice.ariaLabel = options.prompt;
    this.#choice.append(new Option(`${options.prompt}…`, ''), ...[...types.keys()].map(label => new Option(label)));
    this.#choice.addEventListener('change', () => {
      if (!options.many) this.#drafts.clear();
      this.#draft(this.#choice.value, options.about?.() ?? '');
      this.#choice.value = '';
    });
    this.#submit = button('primary edits', options.verb, '', () => this.#finish());
    this.#problem.role = 'alert';
    this.#cards.addEventListener('keydown', event => {
      if (event.key === 'Enter' && event.target instanceof HTMLInputElement) void this.#finish();
    });
    const actions = make('div', 'actions', this.#choice, ...(options.extras ?? []), this.#submit);
    parent.replaceChildren(this.#cards, actions, this.#problem);
    this.#render();
  }

  /** @param {string[]} labels the types that cannot be chosen */
  exclude(labels) {
    this.#excluded = labels;
    for (const option of this.#choice.options) {
      const hidden = labels.includes(option.value) || this.#drafts.has(option.value);
      if (option.hidden !== hidden) option.hidden = hidden;
    }
  }

  /** @param {boolean} complete whether there is something to send even with no draft */
  setComplete(complete) {
    this.#complete = complete;
    this.#render();
  }

  clear() {
    this.#drafts.clear();
    this.#render();
  }

  /**
   * @param {string} label
   * @param {string} entity
   */
  #draft(label, entity) {
    const type = this.#types.get(label);
    if (!type) return;
    const discard = button('small', '×', `Discard ${label}`, () => {
      this.#drafts.delete(label);
      this.#render();
    });
    const draft = card(label, type, {commit: null, open() {}}, make('span', 'soft', 'draft'), discard);
    const addressee = type.fields.find(field => field.type === 'entity');
    if (addressee) draft.show({[addressee.name]: entity});
    this.#drafts.set(label, draft);
    this.#render();
    this.#submit.scrollIntoView({block: 'nearest'});
    draft.element.querySelector('input')?.select();
  }

  #render() {
    arrange(this.#cards, [...this.#drafts.values()].map(draft => draft.element));
    this.#submit.disabled = this.#drafts.size === 0 && !this.#complete;
    setText(this.#problem, '');
    this.exclude(this.#excluded);
  }

  async #finish() {
    if (this.#sending) return;
    this.#sending = true;
    /** @type {Form} */
    const form = [...this.#drafts].flatMap(([label, draft]) => [['type', label], ...draft.read()]);
    const {field, message} = await this.#send(form).then(() => ({field: '', message: ''}), RequestError.of)
      .finally(() => (this.#sending = false));
    const placed = [...this.#drafts.values()].map(draft => draft.showError(field, message)).includes(true);
    setText(this.#problem, placed ? '' : message);
  }
}

/**
 * The types of some kinds by label, in alphabetical order.
 * @param {import('./server.js').Game} game
 * @param {...Type['kind']} kinds
 */
export function typesOf(game, ...kinds) {
  return new Map(game.schema.types
    .map((type, i) => /** @type {const} */ ([game.labels[i] ?? type.name, type]))
    .filter(([, type]) => kinds.includes(type.kind))
    .toSorted(([a], [b]) => a.localeCompare(b)));
}
