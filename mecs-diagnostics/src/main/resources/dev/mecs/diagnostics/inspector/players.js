/** @import {Player, State, Traffic} from './server.js' */
import {ElementCache, arrange, byId, make, setText} from './dom.js';
import {duration, percent, rate} from './format.js';
import {refresh} from './server.js';

const WINDOW_MILLIS = 5000;
/** Over less than this, a rate would mostly show whether an update happened to fall inside. */
const MIN_MILLIS = 500;
const REST = 'Headers, parity and the rest';

/**
 * What was sent between two readings, in bytes a second.
 * @typedef {{name: string, bytes: number, fields: [column: string, bytes: number][]}} TypeRate
 * @typedef {{bytes: number, loss: number, types: TypeRate[]}} Rates
 */

/**
 * @param {Traffic} first
 * @param {Traffic} last
 * @returns {Rates}
 */
function ratesBetween(first, last) {
  const seconds = (last.millis - first.millis) / 1000;
  const earlier = new Map(first.types.map(type => [type.name, type]));
  const types = last.types.map(({name, bytes, fields}) => {
    const before = earlier.get(name);
    /** @type {TypeRate['fields']} */
    const columns = Object.entries(fields)
      .map(([column, sent]) => [column, (sent - (before?.fields[column] ?? 0)) / seconds]);
    const largestFirst = columns.filter(([, sent]) => sent > 0).toSorted(([, a], [, b]) => b - a);
    return {name, bytes: (bytes - (before?.bytes ?? 0)) / seconds, fields: largestFirst};
  });
  return {
    bytes: (last.bytes - first.bytes) / seconds,
    // A datagram that was only late is taken off the total again.
    loss: Math.max(0, last.lost - first.lost) / Math.max(1, last.datagrams - first.datagrams),
    types: types.filter(({bytes}) => bytes > 0),
  };
}

/** @param {{bytes: number}[]} types */
const total = types => types.reduce((sum, {bytes}) => sum + bytes, 0);

/**
 * Whether the totals have started again, as they do on a new connection.
 * @param {Traffic} earlier
 * @param {Traffic} later
 */
function restarted(earlier, later) {
  return later.bytes < earlier.bytes || total(later.types) < total(earlier.types);
}

/**
 * @param {HTMLTableRowElement} row
 * @param {string[]} texts
 */
function fill(row, texts) {
  [...row.cells].forEach((cell, i) => setText(cell, texts[i] ?? ''));
}

/** The panels with a room's players, and with what the chosen one is sent, by type and field. */
export class PlayerPanel {
  /** @type {Map<number, Traffic[]>} */
  #readings = new Map();
  /** @type {ElementCache<HTMLTableRowElement>} */
  #rows = new ElementCache();
  #chosen = 0;

  constructor() {
    byId('players').hidden = byId('traffic').hidden = false;
    byId('players').parentElement?.classList.add('room');
  }

  /** @param {State} state */
  show({players = []}) {
    this.#readings = new Map(players.map(({player, traffic}) => [player, this.#recent(player, traffic)]));
    const chosen = players.find(({player}) => player === this.#chosen) ?? players[0];
    byId('no-players').hidden = players.length > 0;
    arrange(byId('links'), players.map(player => this.#playerRow(player, player === chosen)));
    setText(byId('receiver'), chosen ? `To player ${chosen.player}` : 'Type');
    const rates = chosen && this.#ratesOf(chosen.player);
    arrange(byId('types'), rates ? this.#typeRows(rates) : []);
    this.#rows.sweep();
  }

  /**
   * @param {number} player
   * @param {Traffic | undefined} latest
   */
  #recent(player, latest) {
    if (!latest) return [];
    const earlier = this.#readings.get(player) ?? [];
    const kept = restarted(earlier.at(-1) ?? latest, latest) ? [] : earlier;
    return [...kept.filter(({millis}) => latest.millis - millis <= WINDOW_MILLIS), latest];
  }

  /** @param {number} player */
  #ratesOf(player) {
    const readings = this.#readings.get(player) ?? [];
    const [first, last] = [readings[0], readings.at(-1)];
    return first && last && last.millis - first.millis >= MIN_MILLIS ? ratesBetween(first, last) : undefined;
  }

  /**
   * @param {Player} seat
   * @param {boolean} chosen
   */
  #playerRow({player, account, traffic}, chosen) {
    const row = this.#rows.get(`player ${player}`, () => {
      const created = make('tr', '', make('th'), ...['trip', 'loss', 'sent', ''].map(kind => make('td', kind)));
      created.addEventListener('click', () => {
        this.#chosen = player;
        refresh();
      });
      return created;
    });
    const rates = this.#ratesOf(player);
    const roundTrip = !traffic ? 'away' : traffic.roundTrip ? duration(traffic.roundTrip) : '·';
    fill(row, [`${player}`, roundTrip, rates ? percent(rates.loss) : '·', rates ? rate(rates.bytes) : '·', account]);
    row.classList.toggle('idle', !traffic);
    row.classList.toggle('selected', chosen);
    return row;
  }

  /** @param {Rates} rates */
  #typeRows({bytes, types}) {
    // A delta counts when it is written, and may leave a little later, so its types can be ahead of the total.
    const counted = total(types);
    const whole = Math.max(1, bytes, counted);
    const rest = {name: REST, bytes: Math.max(0, bytes - counted), fields: []};
    return [...types, rest].toSorted((a, b) => b.bytes - a.bytes).map(type => {
      const row = this.#rows.get(`type ${type.name}`,
        () => make('tr', '', make('th'), ...['sent', 'mean', 'fields'].map(kind => make('td', kind))));
      const fields = type.fields.map(([column, sent]) => `${column} ${rate(sent)}`).join(' · ');
      fill(row, [type.name, rate(type.bytes), percent(type.bytes / whole), fields]);
      row.title = fields;
      row.classList.toggle('idle', type === rest);
      row.style.setProperty('--heat', (type.bytes / whole).toFixed(2));
      return row;
    });
  }
}
