import { expect, it } from 'vitest';
import {
  openingSituation,
  situationAfter,
  STRATEGIES,
  STRATEGY_NAMES,
  type StrategyName,
} from '../../../analysis/strategies/strategies.ts';
import { solve } from '../../../core/puzzle/solve.ts';
import { allStates, classicProblem } from '../../../core/puzzle/state.ts';
import { movesOf } from '../../support/events.ts';

function allowed(name: StrategyName, start: string, goal: string, played = '') {
  let situation = openingSituation({ start, goal, pegs: 3 });
  for (const { from, to } of movesOf(played)) {
    const made = situation.position.options.find((one) => one.from === from && one.to === to);
    situation = situationAfter(situation, made!);
  }
  return STRATEGIES[name]
    .allows(situation)
    .map(({ from, to }) => from + to)
    .join(' ');
}

it.each([
  ['optimal', 'ABB', 'BAA', '', 'AC'],
  ['subgoaling', 'ABB', 'BAA', '', 'BA'],
  ['optimal', 'AAA', 'CCC', 'AB', 'BC'],
  ['move-pattern', 'AAA', 'CCC', 'AB', 'AC'],
  ['move-pattern', 'AAA', 'CCC', 'AB AC', 'BC'],
  ['hill-climbing', 'AAAA', 'CCCC', '', 'AC'],
  ['hill-climbing', 'AAA', 'CCC', 'AC AB', 'CA CB'],
  ['no-repeat', 'AAA', 'CCC', 'AC', 'AB'],
  ['no-repeat', 'AAA', 'CCC', 'AC CA', 'AB AC'],
  ['random', 'AAA', 'CCC', 'AC', 'AB CA CB'],
] as const)('%s from %s to %s after "%s" allows %s', (name, start, goal, played, expected) => {
  expect(allowed(name, start, goal, played)).toBe(expected);
});

it.each([1, 2, 3, 4, 5])('move-pattern is the classic solution of %i disks', (disks) => {
  const problem = classicProblem(disks);
  const solution = Array.from(solve(problem), ({ from, to }) => from + to);
  const next = (_: string, at: number) =>
    allowed('move-pattern', problem.start, problem.goal, solution.slice(0, at).join(' '));
  expect(solution.map(next)).toEqual(solution);
});

it('subgoaling is optimal from every state toward a tower', () => {
  for (const start of allStates(4)) {
    expect(allowed('subgoaling', start, 'BBBB')).toBe(allowed('optimal', start, 'BBBB'));
  }
});

it('always leaves a move to make', () => {
  for (const start of allStates(3).filter((state) => state !== 'CBA')) {
    for (const first of ['', ...allowed('random', start, 'CBA').split(' ')]) {
      if (allowed('optimal', start, 'CBA', first) === '') continue;
      for (const name of STRATEGY_NAMES) expect(allowed(name, start, 'CBA', first)).not.toBe('');
    }
  }
});
