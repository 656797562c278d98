// Polls the state while the page is in sight, and hands it to each panel.
/** @import {Game, State} from './server.js' */
import {Browser} from './browser.js';
import {Clock} from './clock.js';
import {Detail} from './detail.js';
import {byId, setText} from './dom.js';
import {Messages} from './messages.js';
import {Refusal, ask, refresh, refreshes, rest} from './server.js';
import {Systems} from './systems.js';

const POLL_MILLIS = 100;
const RETRY_MILLIS = 2000;
const BUSY_MILLIS = 2000;
/** After a look that held the game for some time, the page leaves it alone for this many times as long. */
const RESTRAINT = 25;
const MAX_REST_MILLIS = 1000;
const GONE = 410;

/**
 * @param {string} status
 * @param {string} notice
 */
function announce(status, notice = '') {
  setText(byId('status'), status);
  byId('status').className = status;
  setText(byId('notice'), notice);
  byId('notice').hidden = !notice;
  document.body.classList.toggle('frozen', ['failed', 'closed', 'disconnected'].includes(status));
  if (status === 'closed' || status === 'disconnected') byId('clock').hidden = true;
}

/** @param {Game} game */
function start(game) {
  const name = game.schema.game.replace(/.*\./, '');
  setText(byId('game'), name);
  document.title = `${name} · MECS inspector`;
  const detail = new Detail(game);
  const browser = new Browser(game, detail);
  const panels = [new Clock(game), browser, detail, new Messages(game, detail), new Systems(game)];

  async function look() {
    const asked = refreshes();
    const busy = setTimeout(() => announce('busy'), BUSY_MILLIS);
    try {
      const state = /** @type {State} */ (await ask('state', [['entity', detail.entity], ...browser.wanted()]));
      // The answer to an older question would undo what was just chosen or edited.
      if (asked !== refreshes()) return 0;
      announce(state.status, state.failure);
      document.body.classList.add('answered');
      for (const panel of panels) panel.show(state);
      return Math.min(MAX_REST_MILLIS, Math.max(POLL_MILLIS, RESTRAINT * state.heldNanos / 1e6));
    } catch (error) {
      const {status, message} = Refusal.of(error);
      announce(status === GONE ? 'closed' : 'disconnected', message);
      return RETRY_MILLIS;
    } finally {
      clearTimeout(busy);
    }
  }

  async function poll() {
    const millis = document.hidden ? RETRY_MILLIS : await look();
    void rest(millis).then(poll);
  }
  document.addEventListener('visibilitychange', refresh);
  void poll();
}

try {
  start(/** @type {Game} */ (await ask('game')));
} catch (error) {
  announce('disconnected', Refusal.of(error).message);
}
