import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isFinished, stepsLeft, historyOf } from '../../core/procedure/procedure.ts';
import { levelsReached, trialAlwaysReached } from '../../core/procedure/trials.ts';
import { solve } from '../../core/puzzle/solve.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import { numbered, trialEvents } from '../support/events.ts';

const studyOf = (blocks: object[], rest = {}) =>
  parseStudy(JSON.stringify({ id: 'x', title: 'X', allow_give_up: true, blocks, ...rest }));

function planOf(study, seed = 1) {
  const [{ blocks }] = study.conditions;
  const screens = blocks.map(({ name, instructions }) => ({
    name,
    instructions_html: instructions,
  }));
  const content = { instructions_html: [], blocks: screens };
  return { ...planSession(study, assignmentsOf(study)[0], seed), content };
}

/** Plays to the end. `outcomes` has + for each trial that is solved and - for one given up, and repeats. */
function play(plan, outcomes: string) {
  const log = [];
  const trials = [];
  const screens = [];
  for (;;) {
    const history = historyOf(plan, numbered(log));
    const [step] = stepsLeft(plan, history);
    if (!step) return { trials, screens, log: numbered(log), results: history.results };
    if (step.kind === 'trial') {
      const { planned } = step;
      const solves = outcomes[trials.length % outcomes.length] === '+';
      log.push(
        ...trialEvents(
          planned.trial,
          solves ? [...solve(planned)] : [],
          solves ? 'solved' : 'gave_up',
        ),
      );
      trials.push(planned);
    } else {
      log.push({ type: 'screen_done', screen: step.id });
      screens.push(step.html);
    }
  }
}

const towers = (count: number) => Array.from({ length: count }, () => ({ disks: 1 }));
const labelsOf = (trials) => trials.map(({ start, goal }) => start + goal);

describe('a staircase', () => {
  const problems = [{ generate: { disks: 3, count: 24, min_moves: 2, max_moves: 5 } }];
  const staircaseOf = (staircase: object, rest = {}) =>
    planOf(studyOf([{ name: 'a', staircase, problems, ...rest }]));

  test.each([
    ['rises and falls by one', { start: 3 }, '+-+--+', '3 4 3 4 3 2', 3],
    ['stays at the top', { start: 4 }, '+++-', '4 5 5 5', 4],
    ['starts, and stays, at the bottom', {}, '--+', '2 2 2', 3],
    ['counts runs afresh at each level', { start: 3, up_after: 2 }, '+++-+++', '3 3 4 4 3 3 4', 4],
    ['needs an unbroken run', { start: 4, down_after: 2 }, '-+--', '4 4 5 5', 4],
    ['keeps to the levels listed', { levels: [5, 2] }, '++-', '2 5 5', 2],
  ])('%s', (_, staircase, outcomes, levels, reached) => {
    const plan = staircaseOf({ ...staircase, trials: outcomes.length });
    const { trials, results } = play(plan, outcomes);
    expect(trials.map(({ optimal_moves }) => optimal_moves).join(' ')).toBe(levels);
    expect(levelsReached(plan, results).get(trials.at(-1).trial)).toBe(reached);
  });

  test('moves by problems, not by attempts', () => {
    const { trials } = play(staircaseOf({ start: 3, trials: 3 }, { attempts: 2 }), '-+--+');
    expect(trials.map((each) => `${each.optimal_moves}.${each.attempt}`).join(' ')).toBe(
      '3.1 3.2 4.1 4.2 3.1',
    );
  });

  test('gives trials in rising order, and repeats no problem while its level has a new one', () => {
    const study = studyOf([{ name: 'a', order: 'shuffled', staircase: { trials: 14 }, problems }]);
    const pool = study.conditions[0].blocks[0].problems;
    fc.assert(
      fc.property(fc.stringMatching(/^[+-]{1,14}$/), fc.nat(), (outcomes, seed) => {
        const { trials } = play(planOf(study, seed), outcomes);
        const numbers = trials.map(({ trial }) => trial);
        expect(numbers).toHaveLength(14);
        expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
        for (const level of [2, 3, 4, 5]) {
          const at = (list) => labelsOf(list.filter((each) => each.optimal_moves === level));
          const first = at(trials).slice(0, at(pool).length);
          expect(new Set(first).size).toBe(first.length);
        }
      }),
      { numRuns: 25 },
    );
  });
});

describe('a block that repeats', () => {
  test.each([
    ['ends with the first round that meets the criterion', {}, '+-++', 'a1 a1 a2 a2 b'],
    ['finishes that round', { until_passed: 1 }, '+', 'a1 a1 b'],
    ['counts passes within one round', {}, '+--+-+', 'a1 a1 a2 a2 a3 a3 b'],
  ])('%s', (_, criterion, outcomes, expected) => {
    const repeat = { max_rounds: 3, ...criterion };
    const study = studyOf([
      { name: 'a', instructions: 'Once', repeat, problems: towers(2) },
      { name: 'b', problems: towers(1) },
    ]);
    const { trials, screens } = play(planOf(study), outcomes);
    expect(trials.map(({ block, round }) => block + (round ?? '')).join(' ')).toBe(expected);
    expect(screens).toEqual(['Once']);
  });
});

describe('the end of the whole test', () => {
  const run = (first: object, rest: object, outcomes: string) => {
    const blocks = [
      { name: 'a', problems: towers(2), ...first },
      { name: 'rest', instructions: 'Rest' },
      { name: 'b', problems: towers(3) },
      { name: 'bye', instructions: 'Bye' },
    ];
    const { trials, screens } = play(planOf(studyOf(blocks, rest)), outcomes);
    return [trials.map(({ block }) => block).join(''), ...screens].join(' ');
  };
  const stops = { stop_after_failures: 1, if_failed: 'end-test' };
  const repeats = { repeat: { max_rounds: 2 }, if_failed: 'end-test', practice: true };

  test.each([
    ['follows a failed block', stops, {}, '-', 'a Bye'],
    ['does not follow a block that is passed', stops, {}, '+', 'aabbb Rest Bye'],
    ['follows a criterion that is never met', repeats, {}, '+-', 'aaaa Bye'],
    ['does not follow one met in the last round', repeats, {}, '-+++', 'aaaabbb Rest Bye'],
    ['counts failures across blocks', {}, { end_test_after_failures: 2 }, '+--', 'aab Rest Bye'],
    [
      'does not count practice',
      { practice: true },
      { end_test_after_failures: 2 },
      '-',
      'aabb Rest Bye',
    ],
  ])('%s', (_, first, rest, outcomes, expected) => {
    expect(run(first, rest, outcomes)).toBe(expected);
  });
});

test("the server's shortcut never rules out a finished session, under any mix of rules", () => {
  const rules = fc.constantFrom(
    {},
    { attempts: 3, pass_streak: 2 },
    { sample: 1 },
    { stop_after_failures: 1 },
    { stop_after_failures: 2, if_failed: 'end-test' },
    { repeat: { max_rounds: 2 } },
    { repeat: { max_rounds: 2 }, if_failed: 'end-test' },
    { staircase: { trials: 3, levels: [1, 3] } },
  );
  const problems = [{ disks: 1 }, { disks: 2 }];
  const whole = fc.constantFrom({}, {}, { end_test_after_failures: 2 });
  const mixes = fc.array(rules, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(mixes, whole, fc.stringMatching(/^[+-]{1,6}$/), (mix, rest, outcomes) => {
      const plan = planOf(
        studyOf(
          mix.map((rule, at) => ({ name: `b${at}`, problems, ...rule })),
          rest,
        ),
      );
      const { trials, log } = play(plan, outcomes);
      expect(isFinished(plan, log)).toBe(true);
      const end = { blocks: plan.blocks, trials: plan.trials.slice(-1) };
      expect(trials.at(-1).trial).toBeGreaterThanOrEqual(trialAlwaysReached(end));
    }),
    { numRuns: 80 },
  );
  expect(
    trialAlwaysReached(planOf(studyOf([{ name: 'a', attempts: 3, problems: towers(3) }]))),
  ).toBe(7);
});
