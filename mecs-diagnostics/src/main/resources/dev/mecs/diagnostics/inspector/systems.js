/** @import {Activity, Game, State} from './server.js' */
import {arrange, byId, make, setText} from './dom.js';
import {count, duration} from './format.js';

/** The width of a letter of a card's note, and the card's padding on both sides. */
const LETTER = 6.7;
const PADDING = 24;
/** Costs change in every tick, and rows that moved as often could not be read. */
const SORT_MILLIS = 1000;

/** @type {{[reason: string]: string}} in the order in which a system takes the reason of one of its steps */
const IDLE_REASONS = {
  NOTHING_CHANGED: 'nothing changed',
  NO_ENTITIES: 'no entities',
  NOT_ITS_TURN: 'not its turn',
  OFF: 'off by @When',
  LEFT_OUT: 'left out',
  NO_TICK_YET: 'no tick yet',
};

/** @param {string} selector */
const drawn = selector => [...byId('graph').querySelectorAll(selector)].filter(part => part instanceof SVGElement);

/** The panel with the system graph, and the table of each method's calls and time. */
export class SystemPanel {
  #game;
  #rows;
  #cards = drawn('.system');
  #links = drawn('.link');
  /** @type {Activity[]} */
  #activities = [];
  /** The figure that the table is sorted by, or empty for the order in which the methods run. */
  #order = 'mean';
  #sortedAt = -Infinity;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#rows = game.methods.map(({name, system, conditions, indexes}) => {
      const heading = make('th', '', name);
      if (conditions.length > 0) heading.append(make('small', 'conditions', conditions.join('\n')));
      if (indexes.length > 0) heading.append(make('small', 'indexes', indexes.join('\n')));
      const row = make('tr', '', heading, ...['', '', '', 'mean', ''].map(kind => make('td', kind)));
      row.addEventListener('click', () => this.#select(system));
      return byId('costs').appendChild(row);
    });
    for (const card of this.#cards) card.addEventListener('click', () => this.#select(card.dataset['system'] ?? ''));
    for (const heading of byId('methods').querySelectorAll('thead button')) {
      heading.addEventListener('click', () => {
        this.#order = heading.getAttribute('value') ?? '';
        this.#sort();
      });
    }
    byId('zoom').addEventListener('click', () => {
      setText(byId('zoom'), byId('graph').classList.toggle('full') ? 'Fit' : 'Full size');
    });
  }

  /** @param {string} system empty for a method that is not in the graph */
  #select(system) {
    for (const card of this.#cards) card.classList.toggle('selected', card.dataset['system'] === system);
    this.#rows.forEach((row, i) => {
      const chosen = system !== '' && this.#game.methods[i]?.system === system;
      if (row.classList.toggle('selected', chosen)) row.scrollIntoView({block: 'nearest'});
    });
  }

  #sort() {
    const figure = /** @type {'ran' | 'skipped' | 'nanos' | 'mean' | ''} */ (this.#order);
    const ranked = this.#rows.map((row, i) => ({row, rank: figure ? this.#activities[i]?.[figure] ?? 0 : 0}));
    arrange(byId('costs'), ranked.toSorted((a, b) => b.rank - a.rank).map(({row}) => row));
    for (const heading of byId('methods').querySelectorAll('thead th')) {
      const chosen = heading.querySelector('button')?.value === figure;
      heading.ariaSort = !chosen ? null : figure ? 'descending' : 'other';
    }
    this.#sortedAt = performance.now();
  }

  /** @param {State} state */
  show(state) {
    this.#activities = state.methods;
    if (performance.now() - this.#sortedAt >= SORT_MILLIS && !byId('costs').matches(':hover')) this.#sort();
    const whole = Math.max(1, state.methods.reduce((sum, {mean}) => sum + mean, 0));
    /** @type {Map<string, Activity[]>} */
    const bySystem = new Map();
    state.methods.forEach((activity, i) => {
      const system = this.#game.methods[i]?.system ?? '';
      bySystem.set(system, [...(bySystem.get(system) ?? []), activity]);
      const row = this.#rows[i];
      if (row) showRow(row, activity, whole);
    });
    for (const card of this.#cards) showCard(card, bySystem.get(card.dataset['system'] ?? '') ?? [], whole);
    for (const link of this.#links) {
      const written = this.#game.writes[link.dataset['from'] ?? ''] ?? [];
      const readers = bySystem.get(link.dataset['to'] ?? '') ?? [];
      link.classList.toggle('lit', readers.some(({causes}) => causes.some(cause => written.includes(cause))));
    }
  }
}

/**
 * @param {HTMLTableRowElement} row
 * @param {Activity} activity
 * @param {number} whole
 */
function showRow(row, {ran, skipped, idle, nanos, mean, causes}, whole) {
  const why = IDLE_REASONS[idle] ?? causes.join(', ');
  const texts = [
    ran ? count(ran) : '·',
    skipped ? count(skipped) : '·',
    nanos ? duration(nanos) : '·',
    mean ? duration(mean) : '·',
    why,
  ];
  [...row.cells].slice(1).forEach((cell, i) => setText(cell, texts[i] ?? ''));
  row.title = why;
  row.classList.toggle('idle', ran === 0);
  row.style.setProperty('--heat', (mean / whole).toFixed(2));
}

/**
 * @param {SVGElement} card
 * @param {Activity[]} steps
 * @param {number} whole
 */
function showCard(card, steps, whole) {
  /** @param {'ran' | 'skipped' | 'nanos' | 'mean'} figure */
  const total = figure => steps.reduce((sum, step) => sum + step[figure], 0);
  card.classList.toggle('idle', total('ran') === 0);
  card.style.setProperty('--heat', (total('mean') / whole).toFixed(2));
  const room = (Number(card.querySelector('.card')?.getAttribute('width')) - PADDING) / LETTER;
  const ran = `ran ${count(total('ran'))}`;
  const notes = total('nanos') ? [`${duration(total('nanos'))} · ${ran}`, duration(total('nanos'))] : [ran];
  const note = card.querySelector('.note');
  const idle = Object.entries(IDLE_REASONS).find(([reason]) => steps.some(step => step.idle === reason))?.[1] ?? '';
  if (note) setText(note, total('ran') ? notes.find(text => text.length <= room) ?? 'ran' : idle);
}
