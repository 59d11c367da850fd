// A goal that shows only while it is asked for, once a delay has passed.
import { en } from '../../../core/texts/variations/goal-view.ts';
import type { Act } from '../../../core/trial/game.ts';
import { isInterrupted } from '../../../core/trial/waits.ts';
import { controlButton, onKey, onPress } from '../controls.ts';
import { element } from '../element.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import './goal-view.css';

const KEY = 'G';

function showGoalOnRequest(trial: LiveTrial): void {
  const { settings, game, clock, view, signal } = trial;
  const { texts, goal_delay_s } = settings;
  const button = controlButton(texts.goal_request, KEY);
  const covers = Array.from(view.goals.children, (picture) =>
    picture.appendChild(element('span', { class: 'hanoi-goal-cover', 'aria-hidden': 'true' })),
  );
  const goalInWords = view.briefing.goal.textContent ?? '';
  let request: (Act & { isShown?: true }) | null = null;
  let frame = 0;

  function draw(): void {
    view.goals.classList.toggle('hanoi-goals-hidden', !request?.isShown);
    button.classList.toggle('hanoi-pressed', request !== null);
    for (const cover of covers) cover.replaceChildren(request ? texts.goal_coming : '?');
  }

  function showWhenDue(): void {
    if (!request) return;
    const time_ms = clock.now();
    if (time_ms < request.time_ms + goal_delay_s * 1000) {
      frame = requestAnimationFrame(showWhenDue);
      return;
    }
    request.isShown = true;
    draw();
    view.announce(goalInWords);
    game.log({ type: 'goal_shown', time_ms });
  }

  function release(): void {
    if (!request) return;
    const { isShown } = request;
    request = null;
    cancelAnimationFrame(frame);
    draw();
    view.announce('');
    if (isShown) game.log({ type: 'goal_hidden', time_ms: clock.now() });
  }

  /** A screen reader cannot hold a button, so its press lasts until the next one, or a move. */
  function ask(act: Act): void {
    if (request) return act.input === 'assistive' ? release() : undefined;
    if (isInterrupted(game.now)) return;
    request = { ...act };
    frame = requestAnimationFrame(showWhenDue);
    draw();
    game.log({ type: 'goal_request', ...act });
  }

  function onLetGo(event: Event): void {
    const byKey = event instanceof KeyboardEvent;
    const isOwnKey = !byKey || [KEY, 'ENTER', ' '].includes(event.key.toUpperCase());
    const { input } = request ?? {};
    if (input !== 'assistive' && byKey === (input === 'keyboard') && isOwnKey) release();
  }

  onPress(button, trial, ask);
  onKey(KEY, trial, ask);
  for (const type of ['pointerup', 'pointercancel', 'keyup']) {
    addEventListener(type, onLetGo, { signal });
  }
  // The game must finish telling its listeners of one event before it logs another.
  game.listen(({ type }) => {
    if (['pickup', 'move', 'blur', 'hidden'].includes(type)) queueMicrotask(release);
  });
  signal.addEventListener('abort', release);

  view.briefing.goal.replaceChildren();
  view.goals.append(button);
  draw();
}

export default { texts: en, part: showGoalOnRequest } satisfies Variation;
