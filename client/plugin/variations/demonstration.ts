// The board plays a shortest solution. Its moves are logged like any others, with the input
// `demonstration`, so that a reload goes on from the last of them. The game takes no other input.
import { solve } from '../../../core/puzzle/solve.ts';
import { en } from '../../../core/texts/variations/demonstration.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import './demonstration.css';

const FIRST_LOOK_MS = 1500;
const CARRYING_MS = 450;
const BETWEEN_MOVES_MS = 750;

function demonstrate({ settings, game, clock, view, board, signal }: LiveTrial): void {
  const { texts, goal, pegs } = settings;
  let timer = setTimeout(step, FIRST_LOOK_MS);

  /** Lifts a piece, or puts it down. Nobody is watching a hidden tab. */
  function step(): void {
    const [move] = solve({ start: game.now.state, goal, pegs });
    const { lifted } = game.now;
    timer = setTimeout(step, lifted ? BETWEEN_MOVES_MS : CARRYING_MS);
    if (!move || document.hidden) return;
    game.choose(lifted ? move.to : move.from, { time_ms: clock.now(), input: 'demonstration' });
  }

  game.listen(({ type }) => {
    if (type === 'trial_start' || type === 'resume') view.say({ text: texts.demonstration_watch });
    if (type === 'trial_end') view.say({ text: texts.demonstration_over });
  });
  board.element.classList.add('hanoi-demonstration');
  for (const each of [...board.pegElements.values(), ...board.pieceElements.values()]) {
    each.setAttribute('aria-disabled', 'true');
    each.tabIndex = -1;
  }
  signal.addEventListener('abort', () => clearTimeout(timer));
}

export default { texts: en, part: demonstrate } satisfies Variation;
