// Shows the wait after each move: the pieces fade, and a bar below the board runs out.
import { en } from '../../../core/texts/variations/lockout.ts';
import { lockAt } from '../../../core/trial/rules.ts';
import { element } from '../element.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import './lockout.css';

/** The end of a shorter wait would be read out over the move itself. */
const ANNOUNCED_FROM_S = 2;

function showLockout({ settings, game, clock, view, board, signal }: LiveTrial): void {
  const { lockout_s, texts } = settings;
  const bar = element('div', { class: 'hanoi-lockout-bar' });
  let frame = 0;
  let wasRefused = false;

  function clear(): void {
    cancelAnimationFrame(frame);
    board.element.classList.remove('hanoi-locked');
    bar.remove();
  }

  function draw(): void {
    const time_ms = clock.now();
    const lock = lockAt(game.now, time_ms);
    if (lock) {
      bar.style.transform = `scaleX(${Math.min(1, (lock.until_ms - time_ms) / 1000 / lockout_s)})`;
      frame = requestAnimationFrame(draw);
      return;
    }
    clear();
    if (wasRefused) view.say({ text: texts.lockout_over });
    else if (lockout_s >= ANNOUNCED_FROM_S) view.announce(texts.lockout_over);
    wasRefused = false;
  }

  game.listen((event) => {
    wasRefused ||= event.type === 'refused_pickup' && event.reason === 'lockout';
    if (game.now.end || bar.isConnected) return;
    if (lockAt(game.now, event.time_ms)?.reason !== 'lockout') return;
    board.element.classList.add('hanoi-locked');
    board.element.append(bar);
    draw();
  });
  signal.addEventListener('abort', clear);
}

export default { texts: en, part: showLockout } satisfies Variation;
