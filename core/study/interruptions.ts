// Draws the moves that random interruptions follow, before the trial is played.
import { problemLabel } from '../puzzle/problem.ts';
import type { Problem } from '../puzzle/state.ts';
import { seededRandom, shuffled } from '../random.ts';
import type { TrialSettings } from './settings.ts';

type Interrupt = TrialSettings['interrupt'];
type Interruptible = Problem & { optimal_moves: number; interrupt: Interrupt };

/** Without a list, those that everyone who solves the problem makes before their last. */
export function movesToDrawFrom({ interrupt, optimal_moves }: Interruptible): number[] {
  const belowMinimum = Array.from({ length: optimal_moves - 1 }, (_, index) => index + 1);
  return [...new Set(interrupt?.after_moves ?? belowMinimum)];
}

/** The setting's own seed comes before `fallbackSeed`. Each problem gets other moves from a seed. */
export function drawInterruptions(problem: Interruptible, fallbackSeed: number): Interrupt {
  const { interrupt } = problem;
  if (!interrupt?.at_random) return interrupt;
  let seed = interrupt.seed ?? fallbackSeed;
  for (const letter of problemLabel(problem)) seed = Math.imul(seed, 31) + letter.charCodeAt(0);
  const drawn = shuffled(movesToDrawFrom(problem), seededRandom(seed)).slice(
    0,
    interrupt.at_random,
  );
  return { ...interrupt, after_moves: drawn.sort((a, b) => a - b) };
}
