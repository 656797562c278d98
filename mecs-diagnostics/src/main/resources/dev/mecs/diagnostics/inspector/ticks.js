/** @import {Game, State} from './server.js' */
import {byId, setText, byIdAs} from './dom.js';
import {count, duration} from './format.js';
import {RequestError, change} from './server.js';

const SPEEDS = [0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100];
const PLOTTED_TICKS = 120;

/** @param {string} action */
const sendControl = (action, speed = '') =>
  void change('clock', [['action', action], ['speed', speed]]).catch(RequestError.of);

/** @param {State} state */
function showReplay({tick, lastTick, leftAt, recordedFailure}) {
  byId('replay').hidden = lastTick === undefined;
  if (lastTick === undefined) return;
  const ending = recordedFailure ? `The next tick failed: ${recordedFailure}` : 'It has ended.';
  const parts = [`Replay of a recording that ends at tick ${count(lastTick)}.`];
  if (leftAt !== undefined) parts.push(`It left the recording at tick ${count(leftAt)}, and only the input is still as recorded.`);
  if (tick === lastTick) parts.push(ending);
  setText(byId('replay'), parts.join(' '));
  byId('replay').classList.toggle('left', leftAt !== undefined);
}

/** The panel with the tick number, the runner's controls and the plot of tick times. */
export class TickPanel {
  #speed = byIdAs('speed', HTMLSelectElement);
  #pause = byIdAs('pause', HTMLButtonElement);
  #step = byIdAs('step', HTMLButtonElement);
  #paused = false;
  #budgetNanos;

  /** @param {Game} game */
  constructor(game) {
    this.#budgetNanos = 1e9 / game.ticksPerSecond;
    this.#speed.append(...SPEEDS.map(speed => new Option(`${speed}×`, `${speed}`)));
    this.#speed.addEventListener('change', () => {
      sendControl('speed', this.#speed.value);
      this.#speed.blur();
    });
    this.#pause.addEventListener('click', () => {
      sendControl(this.#paused ? 'resume' : 'pause');
      this.#paused = !this.#paused;
    });
    this.#step.addEventListener('click', () => sendControl('step'));
    addEventListener('keydown', event => {
      const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
      if (typing || event.ctrlKey || event.metaKey || event.altKey || byId('clock').hidden) return;
      if (event.key === 'p' && !event.repeat) this.#pause.click();
      if (event.key === '.') this.#step.click();
    });
  }

  /** @param {State} state */
  show(state) {
    setText(byId('tick'), count(state.tick));
    this.#paused = state.status === 'paused';
    setText(this.#pause, this.#paused ? 'Resume' : 'Pause');
    byId('clock').hidden = state.speed === undefined;
    this.#pause.disabled = this.#step.disabled = this.#speed.disabled = !this.#paused && state.status !== 'running';
    const speed = `${state.speed ?? 1}`;
    if (![...this.#speed.options].some(({value}) => value === speed)) this.#speed.add(new Option(`${speed}×`, speed));
    if (document.activeElement !== this.#speed) this.#speed.value = speed;
    this.#plot(state.tickNanos);
    showReplay(state);
  }

  /** @param {number[]} ticks */
  #plot(ticks) {
    const canvas = byIdAs('plot', HTMLCanvasElement);
    const context = canvas.getContext('2d');
    if (!context || ticks.length === 0) return;
    const peak = Math.max(...ticks);
    const mean = ticks.reduce((sum, nanos) => sum + nanos) / ticks.length;
    const share = (100 * mean / this.#budgetNanos).toFixed(1);
    setText(byId('cost'), `${duration(mean)} a tick, ${share}% of its time\npeak ${duration(peak)}`);
    const width = canvas.width = canvas.clientWidth * devicePixelRatio;
    const height = canvas.height = canvas.clientHeight * devicePixelRatio;
    const bar = width / PLOTTED_TICKS;
    const usual = getComputedStyle(canvas).color;
    const late = getComputedStyle(byId('notice')).color;
    // Caps the scale, so that one garbage collection pause does not flatten the other bars.
    const top = Math.min(peak, 4 * mean);
    ticks.forEach((nanos, i) => {
      const tall = Math.max(1, height * Math.min(1, nanos / top));
      context.fillStyle = nanos > this.#budgetNanos ? late : usual;
      context.fillRect(width - (ticks.length - i) * bar, height - tall, bar * 0.75, tall);
    });
  }
}
