// Covers the trial while the rules have it interrupted, with nothing or with sums to judge.
import { en } from '../../../core/texts/variations/interrupt.ts';
import type { Act } from '../../../core/trial/game.ts';
import { drawSum, isInterrupted } from '../../../core/trial/waits.ts';
import { controlButton, onKey, onPress } from '../controls.ts';
import { element } from '../element.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import './interrupt.css';

/** At each end, so that no press meant for one task lands on the other. */
const EMPTY_MS = 500;
const BETWEEN_SUMS_MS = 250;
/** No sum appears with less time than this left to judge it. */
const LEAST_SUM_MS = 700;

/** What fills an interruption. */
interface Filler {
  element: HTMLElement;
  /** Called at every frame, with the times at which the interruption starts and is to end. */
  draw?(time_ms: number, start_ms: number, end_ms: number): void;
}

function sumsToJudge(trial: LiveTrial): Filler {
  const { settings, game } = trial;
  const { texts } = settings;
  const sum = element('p', { class: 'hanoi-sum', role: 'status', dir: 'ltr', translate: 'no' });
  const no = controlButton(texts.interruption_no, '←');
  const yes = controlButton(texts.interruption_yes, '→');
  const answers = element('div', { class: 'hanoi-controls', dir: 'ltr' }, no, yes);
  let shownAt: number | null = null;
  let answeredAt = -Infinity;

  function clear(): void {
    shownAt = null;
    sum.replaceChildren();
  }

  const answer = (says_right: boolean) => (act: Act) => {
    if (shownAt === null || act.time_ms < shownAt) return;
    game.log({ type: 'sum_response', says_right, ...act });
    answeredAt = act.time_ms;
    clear();
  };

  onPress(no, trial, answer(false));
  onPress(yes, trial, answer(true));
  const isOn = (): boolean => isInterrupted(game.now);
  onKey('ArrowLeft', trial, answer(false), isOn);
  onKey('ArrowRight', trial, answer(true), isOn);

  const question = element('p', {}, texts.interruption_question);
  const root = element('div', { class: 'hanoi-spent' }, question, sum, answers);
  return {
    element: root,
    draw(time_ms, start_ms, end_ms) {
      const left_ms = end_ms - EMPTY_MS - time_ms;
      const isOpen = time_ms >= start_ms + EMPTY_MS && left_ms > 0;
      root.classList.toggle('hanoi-spent', !isOpen);
      if (!isOpen) return clear();
      if (shownAt !== null || time_ms < answeredAt + BETWEEN_SUMS_MS || left_ms < LEAST_SUM_MS)
        return;
      const { left, right, shown } = drawSum(Math.random);
      sum.replaceChildren(`${left} + ${right} = ${shown}`);
      shownAt = time_ms;
      game.log({ type: 'sum', time_ms, left, right, shown });
    },
  };
}

function coverInterruptions(trial: LiveTrial): void {
  const { settings, game, clock, view, board, signal } = trial;
  const { interrupt, texts } = settings;
  if (!interrupt) return;
  const duration_ms = interrupt.duration_s * 1000;
  const filler: Filler =
    interrupt.task === 'arithmetic'
      ? sumsToJudge(trial)
      : { element: element('p', {}, texts.interruption_blank) };
  const cover = element('div', { class: 'hanoi-interruption', tabindex: -1 }, filler.element);
  let frame = 0;

  function uncover(): void {
    cancelAnimationFrame(frame);
    cover.remove();
    view.element.classList.remove('hanoi-interrupted');
  }

  /** The board comes back and the end is logged in one frame, as at the onset. */
  function draw(): void {
    const time_ms = clock.now();
    const start_ms = game.now.interruption?.start_ms ?? time_ms;
    const isOver = time_ms >= start_ms + duration_ms;
    if (!isOver) frame = requestAnimationFrame(draw);
    filler.draw?.(time_ms, start_ms, start_ms + duration_ms);
    if (!isOver) return;
    uncover();
    game.log({ type: 'interruption_end', time_ms });
    board.element.focus({ preventScroll: true });
  }

  game.listen(() => {
    if (!isInterrupted(game.now) || game.now.end || cover.isConnected) return;
    view.element.classList.add('hanoi-interrupted');
    view.element.append(cover);
    cover.focus({ preventScroll: true });
    frame = requestAnimationFrame(draw);
  });
  signal.addEventListener('abort', uncover);
}

export default { texts: en, part: coverInterruptions } satisfies Variation;
