/** @import {Json, Values} from './server.js' */
import {make} from './dom.js';

const GROUPED = new Intl.NumberFormat('en');
const MAX_PLAYERS = 64;

/** @param {number} number */
export const count = number => GROUPED.format(number);

/** @param {number} nanos */
export function duration(nanos) {
  const [amount, unit] = nanos < 999_500 ? [nanos / 1e3, 'µs'] : [nanos / 1e6, 'ms'];
  return `${amount.toFixed(amount < 9.95 ? 1 : 0)} ${unit}`;
}

/** @param {number} bytes in each second */
export const rate = bytes => (bytes < 999.5 ? `${bytes.toFixed(0)} B/s` : `${(bytes / 1000).toFixed(1)} KB/s`);

/** @param {number} share from 0 to 1 */
export const percent = share => `${(100 * share).toFixed(1)}%`;

/**
 * A short form of a value: rounded, and without the names of its fields.
 * @param {Json} value
 * @returns {string}
 */
function brief(value) {
  if (value === null) return 'none';
  if (Array.isArray(value)) return `[${value.map(brief).join(', ')}]`;
  if (typeof value === 'object') return `(${Object.values(value).map(brief).join(', ')})`;
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value);
  return Math.abs(value) < 0.01 ? value.toExponential(1) : value.toFixed(2);
}

/**
 * Lists the players that a VisibleTo lets see its entity. Bit n - 1 stands for player n.
 * @param {Json | undefined} fields
 */
export function viewers(fields) {
  const mask = BigInt(String(Object.values(fields ?? {})[0] ?? 0));
  if (mask === -1n) return 'all players';
  const players = Array.from({length: MAX_PLAYERS}, (_, bit) => bit + 1).filter(n => (mask >> BigInt(n - 1)) & 1n);
  return players.length === 0 ? 'nobody' : `${players.length === 1 ? 'player' : 'players'} ${players.join(', ')}`;
}

/**
 * Shows components or a message on one line.
 * @param {HTMLElement} line
 * @param {Values} values
 * @param {(type: string) => number} rank types with a lower rank come first
 */
export function summarize(line, values, rank = () => 0) {
  const texts = Object.entries(values)
    .toSorted(([a], [b]) => rank(a) - rank(b))
    .flatMap(([type, fields]) => [
      type, type === 'VisibleTo' ? viewers(fields) : Object.values(fields).map(brief).join(', ')]);
  while (line.children.length > texts.length) line.lastElementChild?.remove();
  texts.forEach((text, i) => {
    const part = line.children[i] ?? line.appendChild(make(i % 2 ? 'span' : 'i'));
    if (part.textContent !== text) part.textContent = text;
  });
}
