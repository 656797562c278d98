// The page's HTTP client, and the types of the server's responses. Every request goes through here.

/**
 * @typedef {string | number | boolean | null | Items | Fields} Json
 * @typedef {{[position: number]: Json, length: number}} Items
 * @typedef {{[name: string]: Json}} Fields
 * @typedef {{[type: string]: Fields}} Values
 * @typedef {{name: string, type: FieldType}} Field
 * @typedef {string | {string: number} | {enum: string[]}} Scalar
 * @typedef {Scalar | {array: number, of: FieldType} | {fields: Field[]}} FieldType
 * @typedef {{name: string, kind: 'component' | 'singleton' | 'message', fields: Field[]}} Type
 * @typedef {{name: string, system: string, conditions: string[], indexes: string[]}} Method
 * @typedef {{
 *   version: string, schema: {game: string, types: Type[], writers: {component: string, system: string}[]},
 *   room: string, labels: string[], prefabs: string[], replication: {[type: string]: string[]},
 *   methods: Method[], writes: {[system: string]: string[]}, ticksPerSecond: number,
 *   pageSize: number, maxLists: number
 * }} Game
 * @typedef {{entity: string, parent: boolean, values: Values}} Row
 * @typedef {{total: number, offset: number, rows: Row[]}} List
 * @typedef {{
 *   kind: string, player: number, delay: number, ticks: number, entity: string | null, values: Values, children: Pending[]
 * }} Pending
 * @typedef {{ran: number, skipped: number, idle: string, nanos: number, mean: number, causes: string[]}} Activity
 * @typedef {{tick: number, method: string, calls: number}} Handled
 * @typedef {{reason: string, player: number, tick: number, count: number, values: Values}} Drop
 * @typedef {{name: string, bytes: number, fields: {[column: string]: number}}} TypeBytes
 * @typedef {{
 *   millis: number, roundTrip: number, bytes: number, datagrams: number, lost: number, types: TypeBytes[]
 * }} Traffic
 * @typedef {{player: number, account: string, traffic?: Traffic}} Player
 * @typedef {{
 *   status: string, outdated?: boolean, problems?: string[], tick: number, speed?: number, size: number, heldNanos: number,
 *   counts: {[type: string]: number}, lists: {[parent: string]: List}, alive: boolean, values: Values,
 *   queue: Pending[], queued: number, tickNanos: number[], methods: Activity[], handled: Handled[], drops: Drop[],
 *   timers: {[type: string]: number}, players?: Player[], removal?: {text: string, undoable: boolean},
 *   failure?: string, trace?: string, culprit?: string | null, lastTick?: number, leftAt?: number, recordedFailure?: string
 * }} State
 * @typedef {[name: string, value: string | number][]} Form
 */

/** A request that was rejected or got no response. `field` is the path of the invalid field, or empty. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {string} field
   * @param {number} status the HTTP status, or 0 if there was no answer
   */
  constructor(message, field, status) {
    super(message);
    this.field = field;
    this.status = status;
  }

  /** @param {unknown} error anything but a RequestError is a bug, and is rethrown */
  static of(error) {
    if (error instanceof RequestError) return error;
    throw error;
  }
}

/**
 * @param {string} route
 * @param {Form} form
 * @returns {Promise<unknown>}
 */
export async function request(route, form = []) {
  const body = new URLSearchParams(form.map(([name, value]) => [name, String(value)]));
  let status = 0;
  /** @type {{error?: string, field?: string}} */
  let answer;
  try {
    // keepalive lets a page that is closing still clear the focus.
    const response = await fetch(route, {method: 'POST', body, keepalive: route === 'focus'});
    status = response.status;
    answer = await response.json();
  } catch {
    throw new RequestError('The game does not answer. It has ended, or closed its inspector.', '', 0);
  }
  if (status !== 200) throw new RequestError(answer.error ?? '', answer.field ?? '', status);
  return answer;
}

const wakes = new EventTarget();
let asked = 0;

/** Fetches the state now, and ignores any response that is still on its way. */
export function refresh() {
  asked++;
  wakes.dispatchEvent(new Event('wake'));
}

/** How often `refresh` has been called. */
export const refreshes = () => asked;

/**
 * Waits that long, or until `refresh`.
 * @param {number} millis
 * @returns {Promise<void>}
 */
export function sleep(millis) {
  return new Promise(resolve => {
    const timer = setTimeout(wake, millis);
    wakes.addEventListener('wake', wake);
    function wake() {
      clearTimeout(timer);
      wakes.removeEventListener('wake', wake);
      resolve();
    }
  });
}

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * Asks for a change, after all earlier ones, and then for the state.
 * @param {string} route
 * @param {Form} form
 */
export function change(route, form) {
  const done = lastChange.then(() => request(route, form)).finally(refresh);
  lastChange = done.catch(() => null);
  return done;
}
