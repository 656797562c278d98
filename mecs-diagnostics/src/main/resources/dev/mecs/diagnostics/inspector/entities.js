/** @import {Form, Game, List, Row, State} from './server.js' */
/** @import {EntityPanel} from './selection.js' */
import {typesOf} from './drafts.js';
import {ElementCache, arrange, button, byId, make, setText, byIdAs} from './dom.js';
import {count, summarize} from './format.js';
import {RequestError, request, refresh} from './server.js';

/** The key of the outermost list. Every other list is an entity's children, under its handle. */
const TOP = '';

/** The panel that lists entities: as a tree of parents and children, or as a flat list while a filter is set. */
export class EntityList {
  /** @type {Map<string, 'with' | 'without'>} */
  #filter = new Map();
  /** Where each open list starts. */
  #offsets = new Map([[TOP, 0]]);
  /** @type {Map<string, HTMLElement>} */
  #chips = new Map();
  /** @type {ElementCache<{element: HTMLElement, show: (row: Row) => void}>} */
  #rows = new ElementCache();
  /** @type {ElementCache<{element: HTMLElement, show: (list: List) => void}>} */
  #pagers = new ElementCache();
  /**
   * How many entities had each component at the first poll. Rare components say most about an entity, so a row shows
   * them first. The counts are not updated, so that rows keep their order.
   * @type {State['counts'] | undefined}
   */
  #rarity;
  #game;
  #entityPanel;

  /**
   * @param {Game} game
   * @param {EntityPanel} entityPanel
   */
  constructor(game, entityPanel) {
    this.#game = game;
    this.#entityPanel = entityPanel;
    for (const label of typesOf(game, 'component').keys()) {
      const chip = button('repeats', label, '', () => this.#cycleFilter(label));
      chip.title = `Click for entities with ${label}, and again for those without`;
      this.#chips.set(label, byId('filters').appendChild(chip));
    }
    for (const [side, label] of new URLSearchParams(location.search)) {
      if ((side === 'with' || side === 'without') && this.#chips.has(label)) this.#filter.set(label, side);
    }
    this.#showFilter();
    const find = byIdAs('find', HTMLInputElement);
    find.addEventListener('input', () => this.#searchFilters(find.value));
    find.addEventListener('keydown', event => event.key === 'Enter' && void this.#find(find));
  }

  /** @param {string} label */
  #cycleFilter(label) {
    const now = this.#filter.get(label);
    if (now === 'without') this.#filter.delete(label);
    else this.#filter.set(label, now ? 'without' : 'with');
    this.#showFilter();
    this.#offsets = new Map([[TOP, 0]]);
    refresh();
  }

  /** The filter is also in the page's address, so that it outlasts a reload. */
  #showFilter() {
    for (const [label, chip] of this.#chips) chip.className = `repeats ${this.#filter.get(label) ?? ''}`;
    const address = new URL(location.href);
    address.search = new URLSearchParams([...this.#filter].map(([label, side]) => [side, label])).toString();
    history.replaceState(null, '', address);
  }

  /** @param {string} text */
  #searchFilters(text) {
    const sought = /^\s*\d/.test(text) ? '' : text.trim().toLowerCase();
    setText(byId('not-found'), '');
    for (const [label, chip] of this.#chips) {
      chip.hidden = !label.toLowerCase().includes(sought) && !this.#filter.has(label);
    }
  }

  /** @param {HTMLInputElement} input */
  async #find(input) {
    const text = input.value.trim();
    const matches = [...this.#chips.keys()].filter(label => label.toLowerCase().includes(text.toLowerCase()));
    const label = matches.find(match => match.length === text.length) ?? matches[0];
    try {
      if (/^\d/.test(text)) {
        this.#entityPanel.open(/** @type {{entity: string}} */ (await request('find', [['text', text]])).entity);
      } else if (!label) {
        throw new RequestError(`No component's name contains "${text}".`, '', 0);
      } else if (text) {
        this.#cycleFilter(label);
      }
      input.value = '';
      this.#searchFilters('');
    } catch (error) {
      setText(byId('not-found'), RequestError.of(error).message);
    }
  }

  /** @returns {Form} what to request the server for */
  requestParameters() {
    /** @type {Form} */
    const form = [];
    for (const [label, side] of this.#filter) form.push([side, label]);
    for (const [parent, offset] of this.#offsets) form.push(['parent', parent], ['offset', offset]);
    return form;
  }

  /**
   * @param {string} entity
   * @param {boolean} open
   */
  #expand(entity, open) {
    const most = this.#game.maxLists;
    if (!open) this.#offsets.delete(entity);
    else if (this.#offsets.size < most) this.#offsets.set(entity, this.#offsets.get(entity) ?? 0);
    else setText(byId('not-found'), `At most ${most} lists can be open. Close one first.`);
    refresh();
  }

  /** @param {string} entity */
  #row(entity) {
    const toggle = () => this.#expand(entity, !this.#offsets.has(entity));
    const arrow = button('small', '▸', `Children of ${entity}`, toggle);
    arrow.tabIndex = -1;
    const values = make('span', 'values');
    const element = make('div', 'row', arrow, make('b', '', entity), values);
    element.role = 'treeitem';
    element.tabIndex = 0;
    element.dataset['entity'] = entity;
    // Selects on pointerdown, since a changing list may have moved the row before the click ends.
    element.addEventListener('pointerdown', event => event.target !== arrow && this.#entityPanel.open(entity));
    element.addEventListener('keydown', event => this.#onKey(event, element, entity));
    /** @param {Row} row */
    const show = row => {
      const open = this.#offsets.has(entity);
      element.ariaExpanded = row.parent ? String(open) : null;
      element.ariaSelected = String(entity === this.#entityPanel.entity);
      setText(arrow, open ? '▾' : '▸');
      summarize(values, row.values, type => (this.#filter.has(type) ? -1 : this.#rarity?.[type] ?? 0));
    };
    return {element, show};
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLElement} row
   * @param {string} entity
   */
  #onKey(event, row, entity) {
    const rows = [...byId('rows').querySelectorAll('.row')];
    const move = {ArrowUp: -1, ArrowDown: 1, Enter: 0}[event.key];
    const next = move === undefined ? null : rows[rows.indexOf(row) + move];
    if (next instanceof HTMLElement) {
      next.focus();
      this.#entityPanel.open(next.dataset['entity'] ?? '');
    } else if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') {
      this.#expand(entity, event.key === 'ArrowRight');
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {string} parent */
  #pager(parent) {
    const size = this.#game.pageSize;
    const slider = make('input');
    slider.type = 'range';
    slider.value = '0';
    slider.ariaLabel = 'Page';
    /** @param {number} page */
    const turnTo = page => {
      this.#offsets.set(parent, Math.max(0, page) * size);
      if (parent === TOP) byId('rows').scrollTop = 0;
      refresh();
    };
    slider.addEventListener('input', () => turnTo(slider.valueAsNumber));
    const back = button('small repeats', '‹', 'Previous page', () => turnTo(slider.valueAsNumber - 1));
    const on = button('small repeats', '›', 'Next page', () => turnTo(slider.valueAsNumber + 1));
    const range = make('span');
    /** @param {List} list */
    const show = ({total, offset, rows}) => {
      slider.max = `${Math.ceil(total / size) - 1}`;
      slider.valueAsNumber = offset / size;
      back.disabled = offset === 0;
      on.disabled = offset + size >= total;
      setText(range, `${count(offset + 1)}–${count(offset + rows.length)} of ${count(total)}`);
    };
    return {element: make('div', 'pager', back, slider, on, range), show};
  }

  /**
   * @param {string} parent
   * @param {List} list
   */
  #pagerOf(parent, list) {
    if (list.total <= this.#game.pageSize) return [];
    const pager = this.#pagers.get(parent, () => this.#pager(parent));
    pager.show(list);
    return [pager.element];
  }

  /** @param {State} state */
  show(state) {
    this.#rarity ??= {...state.counts, ChildOf: Number.MAX_VALUE};
    /** @type {Map<string, number>} */
    const shown = new Map();
    /**
     * @param {string} parent
     * @param {number} depth
     * @returns {HTMLElement[]}
     */
    const lines = (parent, depth) => {
      const list = state.lists[parent];
      if (!list) return [];
      shown.set(parent, list.offset);
      const pager = parent === TOP ? [] : this.#pagerOf(parent, list);
      pager[0]?.style.setProperty('--depth', `${depth}`);
      return pager.concat(list.rows.flatMap(row => {
        const line = this.#rows.get(`${parent}/${row.entity}`, () => this.#row(row.entity));
        line.show(row);
        line.element.style.setProperty('--depth', `${depth}`);
        return [line.element, ...lines(row.entity, depth + 1)];
      }));
    };
    arrange(byId('rows'), lines(TOP, 0));
    const top = state.lists[TOP];
    arrange(byId('pages'), top ? this.#pagerOf(TOP, top) : []);
    // Closes each list whose parent is no longer shown.
    this.#offsets = shown;
    this.#rows.sweep();
    this.#pagers.sweep();
    setText(byId('total'), (this.#filter.size > 0 ? `${count(top?.total ?? 0)} of ` : '') + count(state.size));
    for (const [label, chip] of this.#chips) chip.dataset['count'] = count(state.counts[label] ?? 0);
  }
}
