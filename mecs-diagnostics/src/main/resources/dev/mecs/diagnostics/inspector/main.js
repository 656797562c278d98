// The page's entry point. It polls the game's state while the page is visible, and passes it to each panel.
/** @import {Game, State} from './server.js' */
import {EntityList} from './entities.js';
import {TickPanel} from './ticks.js';
import {EntityPanel} from './selection.js';
import {byId, ignoreDoubleClicks, setText} from './dom.js';
import {MessagePanel} from './messages.js';
import {PlayerPanel} from './players.js';
import {RequestError, request, refresh, refreshes, sleep} from './server.js';
import {SystemPanel} from './systems.js';

const POLL_MILLIS = 100;
const RETRY_MILLIS = 2000;
const BUSY_MILLIS = 2000;
/** After a poll that blocked the game for some time, the page waits this many times as long. */
const BACKOFF_FACTOR = 25;
const MAX_POLL_MILLIS = 1000;
const GONE = 410;

/**
 * @param {string} status
 * @param {string} notice
 */
function showStatus(status, notice = '') {
  setText(byId('status'), status);
  byId('status').className = status;
  setText(byId('notice'), notice);
  byId('notice').hidden = !notice;
  document.body.classList.toggle('frozen', ['failed', 'closed', 'disconnected'].includes(status));
  if (status === 'closed' || status === 'disconnected') byId('clock').hidden = true;
}

/**
 * Unlike the status, this stays on show once the game has gone.
 * @param {State} state
 */
function showFailure({failure = '', trace = '', culprit}) {
  byId('failure').hidden = !failure;
  setText(byId('exception'), failure);
  setText(byId('trace'), trace);
  byId('culprit').hidden = !culprit;
  byId('culprit').setAttribute('href', `#${culprit ?? ''}`);
  setText(byId('culprit'), `Show entity ${culprit ?? ''}`);
}

/** @param {Game} game */
function start(game) {
  const name = game.schema.game.replace(/.*\./, '') + (game.room ? `, room ${game.room}` : '');
  setText(byId('game'), name);
  document.title = `${name} · MECS inspector`;
  const entityPanel = new EntityPanel(game);
  const entityList = new EntityList(game, entityPanel);
  const messagePanel = new MessagePanel(game, entityPanel);
  const playerPanels = game.room ? [new PlayerPanel()] : [];
  const panels = [new TickPanel(game), entityList, entityPanel, messagePanel, new SystemPanel(game), ...playerPanels];
  let closed = false;
  ignoreDoubleClicks();

  async function fetchState() {
    const asked = refreshes();
    const busy = setTimeout(() => showStatus('busy'), BUSY_MILLIS);
    try {
      const response = await request(
        'state', [['version', game.version], ['entity', entityPanel.entity], ...entityList.requestParameters()]);
      const state = /** @type {State} */ (response);
      if (state.outdated) {
        // The game has been reloaded, and may have other types and systems.
        location.reload();
        return RETRY_MILLIS;
      }
      showFailure(state);
      byId('problems').hidden = !state.problems;
      setText(byId('problems'), state.problems?.join('\n\n') ?? '');
      // A response from before the last refresh would undo what was just selected or edited.
      if (asked !== refreshes()) return 0;
      showStatus(state.status);
      document.body.classList.add('answered');
      for (const panel of panels) panel.show(state);
      return Math.min(MAX_POLL_MILLIS, Math.max(POLL_MILLIS, BACKOFF_FACTOR * state.heldNanos / 1e6));
    } catch (error) {
      const {status, message} = RequestError.of(error);
      // A room's inspector goes soon after the room, and the reason for that stays on show.
      if (status === GONE || !(closed && game.room)) showStatus(status === GONE ? 'closed' : 'disconnected', message);
      closed ||= status === GONE;
      return RETRY_MILLIS;
    } finally {
      clearTimeout(busy);
    }
  }

  async function poll() {
    const millis = document.hidden ? RETRY_MILLIS : await fetchState();
    void sleep(millis).then(poll);
  }
  document.addEventListener('visibilitychange', refresh);
  void poll();
}

try {
  start(/** @type {Game} */ (await request('game')));
} catch (error) {
  showStatus('disconnected', RequestError.of(error).message);
}
