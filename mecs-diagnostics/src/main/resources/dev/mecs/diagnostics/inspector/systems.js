/** @import {Activity, Game, State} from './server.js' */
import {byId, make, setText} from './dom.js';
import {count, duration} from './format.js';

/** The width of a letter of a card's note, and the card's padding on both sides. */
const LETTER = 6.7;
const PADDING = 24;

/** @param {string} selector */
const drawn = selector => [...byId('graph').querySelectorAll(selector)].filter(part => part instanceof SVGElement);

/** The panel with the system graph, and the table of each method's calls and time. */
export class SystemPanel {
  #game;
  #rows;
  #cards = drawn('.system');
  #links = drawn('.link');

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

  /** @param {State} state */
  show(state) {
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
function showRow(row, {ran, skipped, off, nanos, mean, causes}, whole) {
  const texts = [
    ran ? count(ran) : off ? 'off' : '·',
    skipped ? count(skipped) : '·',
    nanos ? duration(nanos) : '·',
    mean ? duration(mean) : '·',
    causes.join(', '),
  ];
  [...row.cells].slice(1).forEach((cell, i) => setText(cell, texts[i] ?? ''));
  row.title = causes.join(', ');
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
  const idle = steps.every(({off}) => off) ? 'off' : total('skipped') ? 'skipped' : 'idle';
  if (note) setText(note, total('ran') ? notes.find(text => text.length <= room) ?? 'ran' : idle);
}
