import { expect, test } from 'vitest';
import { scoreOf } from '../../../analysis/measures/measures.ts';
import type { ScoredTrial } from '../../../analysis/scoring/score.ts';

const trialOf = (total_ms: number, rest = {}) =>
  ({ row: { solved: true, resumptions: 0, total_ms, ...rest }, moves: [] }) as ScoredTrial;

test('solution time is the geometric mean of the solved trials that were not interrupted', () => {
  const leftOut = [{ solved: false }, { interruptions: 1 }, { resumptions: 1 }].map((rest) =>
    trialOf(60_000, rest),
  );
  const trials = [trialOf(2000), trialOf(8000), ...leftOut];
  expect(scoreOf('solution_time_ms', trials)).toBeCloseTo(4000, 6);
  expect(scoreOf('solution_time_ms', leftOut)).toBeNull();
});
