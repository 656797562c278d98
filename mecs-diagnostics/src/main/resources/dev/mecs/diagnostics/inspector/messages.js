/** @import {Game, Pending, State} from './server.js' */
/** @import {EntityPanel} from './selection.js' */
import {DraftForm, typesOf} from './drafts.js';
import {ElementCache, arrange, byId, make, setText} from './dom.js';
import {count, summarize} from './format.js';
import {change} from './server.js';

/** @param {Pending} pending */
function queued({kind, player, delay, ticks, entity, values, children}) {
  const line = make('span', 'values');
  summarize(line, kind === 'remove' ? Object.fromEntries(Object.keys(values).map(type => [type, {}])) : values);
  const what = kind === 'set_for'
    ? `set ${entity} for ${count(ticks)} ${ticks === 1 ? 'tick' : 'ticks'}`
    : [kind, entity ?? '', player ? `from ${player}` : ''].join(' ').trim();
  const offspring = children.length === 1 ? '1 child' : `${children.length} children`;
  if (children.length > 0) line.append(make('i', '', offspring));
  const due = make('span', '', `+${delay}`);
  due.title = delay === 1 ? 'Due in the next tick' : `Due in ${delay} ticks`;
  const item = make('li', '', due, make('span', '', what), line);
  item.title = JSON.stringify(values);
  return item;
}

/** The panel that submits messages, and lists the queue and the recent calls of interpreters and observers. */
export class MessagePanel {
  /** @type {ElementCache<HTMLElement>} */
  #items = new ElementCache();

  /**
   * @param {Game} game
   * @param {EntityPanel} entityPanel
   */
  constructor(game, entityPanel) {
    const player = make('input');
    player.value = '0';
    player.inputMode = 'numeric';
    player.title = 'Who sends it: 0 is the host, and 1 to 64 are players, under their rules';
    const extras = [make('label', '', 'player ', player)];
    const options = {prompt: 'Message', verb: 'Submit', many: false, extras, about: () => entityPanel.entity};
    this.draftForm = new DraftForm(byId('sender'), typesOf(game, 'message'), options,
      form => change('submit', [['player', player.value], ...form]));
  }

  /** @param {State} state */
  show(state) {
    setText(byId('queued'), state.queue.length > 0 ? `· ${state.queueCut ? 'first ' : ''}${state.queue.length}` : '');
    arrange(byId('queue'),
      state.queue.map((pending, i) => this.#items.get(i + JSON.stringify(pending), () => queued(pending))));
    arrange(byId('handled'), state.handled.map(({tick, method, calls}, i) => this.#items.get(
      `${i} ${tick} ${method} ${calls}`,
      () => make('li', '', make('span', '', count(tick)), method, make('span', 'soft', `×${count(calls)}`)))));
    this.#items.sweep();
  }
}
