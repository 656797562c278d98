/** @import {Drop, Game, Pending, State} from './server.js' */
/** @import {EntityPanel} from './selection.js' */
import {DraftForm, typesOf} from './drafts.js';
import {ElementCache, arrange, byId, make, replaceOnTyping, setText} from './dom.js';
import {count, summarize} from './format.js';
import {change} from './server.js';

/** @type {{[reason: string]: string}} */
const DROP_REASONS = {
  COMMAND_REFUSED: 'A command named a dead entity, or made a link that is refused.',
  NO_RECIPIENT: 'Its recipient is dead, or lacks a component that the interpreter takes.',
  NOT_INPUT: 'A player may send only a message that is marked as input.',
  NOT_OWNER: 'That player is not the Owner of its recipient, or that is dead.',
  NOT_OBSERVED: 'An entity was destroyed, or lost a component, before its observer could run.',
  NO_INTERPRETER: 'No interpreter takes its type.',
  WRONG_STATE: 'In this state, @When lets none of its interpreters run.',
  FILTERED: 'Its recipient passes the filters of no interpreter.',
};

/** @param {Drop} drop */
function dropped({reason, player, tick, count: times, values}) {
  const line = make('span', 'values');
  summarize(line, values);
  if (player) line.prepend(make('span', '', `from ${player}`));
  const item = make('li', '', make('span', '', count(tick)), line, make('span', 'soft', `×${count(times)}`),
    make('p', '', DROP_REASONS[reason] ?? reason));
  item.title = `${reason} ${JSON.stringify(values)}`;
  return item;
}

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

/** The panel that submits messages, and lists the queue, the drops and the recent calls of interpreters and observers. */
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
    replaceOnTyping(player);
    player.title = 'Who sends it: 0 is the host, and 1 to 64 are players, under their rules';
    const extras = [make('label', '', 'player ', player)];
    const options = {prompt: 'Message', verb: 'Submit', many: false, extras, about: () => entityPanel.entity};
    this.draftForm = new DraftForm(byId('sender'), typesOf(game, 'message'), options,
      form => change('submit', [['player', player.value], ...form]));
  }

  /** @param {State} state */
  show(state) {
    byId('sender').hidden = state.lastTick !== undefined;
    byId('recorded').hidden = state.lastTick === undefined;
    const shown = state.queue.length < state.queued ? `first ${state.queue.length} of ` : '';
    setText(byId('queued'), state.queued > 0 ? `· ${shown}${count(state.queued)}` : '');
    byId('dropped').hidden = state.drops.length === 0;
    arrange(byId('drops'), state.drops.map(drop => this.#items.get(JSON.stringify(drop), () => dropped(drop))));
    arrange(byId('queue'),
      state.queue.map((pending, i) => this.#items.get(i + JSON.stringify(pending), () => queued(pending))));
    arrange(byId('handled'), state.handled.map(({tick, method, calls}, i) => this.#items.get(
      `${i} ${tick} ${method} ${calls}`,
      () => make('li', '', make('span', '', count(tick)), method, make('span', 'soft', `×${count(calls)}`)))));
    this.#items.sweep();
  }
}
