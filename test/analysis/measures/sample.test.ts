import { expect, test } from 'vitest';
import { summaryText, strategiesText } from '../../support/results.ts';
import { briefsOf } from '../../../analysis/report/describe-strategies.ts';
import {
  analyseStrategies,
  classicProblem,
  scoreSession,
  solve,
  summarise,
} from '../../../index.ts';

function solved(trial: number, problem = classicProblem(4)) {
  const moves = Array.from(solve(problem), (move) => ({ ...move, time_ms: null }));
  return { trial, ...problem, moves };
}

const session = (participant: string, fields = {}) =>
  scoreSession({ session: null, participant, condition: null, trials: [solved(1)], ...fields });

test('simulated sessions are said to be so, and are never analysed with people', () => {
  const robot = session('robot', { kind: 'simulated' });
  expect(summaryText(summarise([robot]))).toContain('are simulated');
  expect(strategiesText(analyseStrategies([robot]))).toContain('are simulated');
  for (const analyse of [summarise, analyseStrategies]) {
    expect(() => analyse([session('ann'), robot])).toThrow('robot is simulated, and ann is not');
  }
});

test('a trial that is still being played is counted aloud', () => {
  const trials = [solved(1), { ...solved(2), moves: [] }];
  expect(summaryText(summarise([session('p', { kind: 'real', trials })]))).toContain(
    'Counted as unsolved: 1 trial still being played',
  );
  expect(summarise([session('p', { kind: 'imported', trials })]).open_trials).toBe(0);
});

test("one person's sessions are not counted as participants, and can be told apart", () => {
  const analysis = analyseStrategies(['a', 'b'].map((condition) => session('p', { condition })));
  expect(strategiesText(analysis)).toMatch(
    /Profiles of 1 participant[^]*2 sessions of 1 participant\./,
  );
  expect(analysis.group.by_condition).toMatchObject([
    { period: 'a', participants: 1 },
    { period: 'b', participants: 1 },
  ]);
  expect(briefsOf(analysis.participants).map(({ name }) => name)).toEqual(['p, a', 'p, b']);
});

test('someone who played only on four pegs is not said to have too few moves', () => {
  const trials = [solved(1, classicProblem(5, 4))];
  expect(analyseStrategies([session('p', { trials })]).group.notes).toEqual([
    'Not fitted: 1 trial with more than three pegs.',
  ]);
});
