import { describe, expect, test } from 'vitest';
import { historyOf, isFinished, stepsLeft, stepsOf } from '../../core/procedure/procedure.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import { movesOf, numbered, trialEvents } from '../support/events.ts';

const block = (name: string, size: number, settings = {}) => ({
  name,
  problems: Array.from({ length: size }, () => ({ disks: 2 })),
  ...settings,
});

function planOf(blocks: object[], content = {}) {
  const study = parseStudy(JSON.stringify({ id: 'x', title: 'X', allow_give_up: true, blocks }));
  return { ...planSession(study, assignmentsOf(study)[0], 1), content };
}

const optimal = (trial: number) => trialEvents(trial, movesOf('AB AC BC'), 'solved');
const solved = (trial: number) => trialEvents(trial, movesOf('AC CB AC BC'), 'solved');
const failed = (trial: number) => trialEvents(trial, [], 'gave_up');
const read = (screen: string) => ({ type: 'screen_done', screen });
const answered = (form: string, answers = {}) => ({ type: 'answers', form, answers });

const left = (plan, events) => stepsLeft(plan, historyOf(plan, numbered(events)));
const nameOf = (step) => step.id ?? step.name?.form ?? step.planned?.trial ?? step.kind;

describe('the order of steps', () => {
  const question = { id: 'age', text: 'Age?', type: 'number' };
  const plan = planOf(
    [block('a', 2, { feedback: 'after-trial' }), block('b', 1, { feedback: 'none' })],
    {
      instructions_html: ['one', 'two'],
      comprehension: [{ id: 'rule', text: 'May you?', choices: ['Yes', 'No'], answer: 'No' }],
      questions_before: [question],
      questions_after: [question],
      blocks: [{ name: 'b', instructions_html: ['Now b'] }],
      debrief_html: 'Thanks',
    },
  );
  /** Each next step, whether the session is finished by then, and what the participant does. */
  const session = [
    ['instructions:1', false, read('instructions:1')],
    ['instructions:2', false, read('instructions:2')],
    ['comprehension', false, answered('comprehension', { rule: 'Yes' })],
    ['comprehension', false, answered('comprehension', { rule: 'No' })],
    ['before', false, answered('before')],
    [1, false, ...optimal(1).slice(0, -1)],
    [1, false, optimal(1).at(-1)],
    ['result:1', false, read('result:1')],
    [2, false, ...failed(2)],
    ['result:2', false, read('result:2')],
    ['block:b:1', false, read('block:b:1')],
    [3, false, ...solved(3)],
    ['after', false, answered('after')],
    ['debrief:1', true, read('debrief:1')],
  ];

  test('follows from the log, and the debrief is not needed to finish', () => {
    const log = [];
    for (const [next, finished, ...events] of session) {
      expect([nameOf(left(plan, log)[0]), isFinished(plan, numbered(log))]).toEqual([
        next,
        finished,
      ]);
      log.push(...events);
    }
    expect(left(plan, log)).toEqual([]);
  });

  test('never goes back to a screen or form before a trial that has begun', () => {
    expect(nameOf(left(plan, [...optimal(1), ...optimal(2).slice(0, 2)])[0])).toBe(2);
    const trialsOnly = [1, 2, 3].flatMap(optimal);
    expect(left(plan, trialsOnly).map(nameOf)).toEqual(['after', 'debrief:1']);
    expect(isFinished(plan, numbered([...trialsOnly, answered('after')]))).toBe(true);
  });

  test('does go back to a trial that was left out', () => {
    const log = [...optimal(1), ...optimal(3), answered('after')];
    expect(nameOf(left(plan, log)[0])).toBe(2);
    expect(isFinished(plan, numbered(log))).toBe(false);
  });

  test('a study without texts has the built-in instructions, and its last feedback is optional', () => {
    const plain = planOf([block('a', 1, { feedback: 'after-trial' })]);
    expect(left(plain, [])[0]).toMatchObject({ id: 'instructions:1', html: null });
    expect(left(plain, optimal(1)).map(nameOf)).toEqual(['result:1']);
    expect(isFinished(plain, numbered(optimal(1)))).toBe(true);
  });
});

describe('pass rules and stopping rules', () => {
  const PLAYS = { o: optimal, s: solved, f: failed };

  /** Plays o (optimal), s (solved) or f (failed) in turn. Gives problem.attempt, and + or - once decided. */
  function play(rules: object, outcomes: string) {
    const plan = planOf([block('a', 4, rules), block('b', 1)]);
    const log = [];
    for (const outcome of outcomes) {
      const next = left(plan, log).find(({ kind }) => kind === 'trial');
      log.push(...PLAYS[outcome](next.planned.trial));
    }
    return stepsOf(plan, historyOf(plan, numbered(log)))
      .filter((step) => step.kind === 'trial')
      .slice(0, outcomes.length + 1)
      .map(({ planned, verdict }) => {
        const mark = verdict === null ? '' : { passed: '+', failed: '-' }[verdict];
        return `${planned.item}.${planned.attempt}${mark}`;
      })
      .join(' ');
  }

  test.each([
    ['a pass skips the other attempts', { attempts: 3 }, 'fss', '1.1 1.2+ 2.1+ 3.1'],
    ['an optimal pass needs the minimum', { pass: 'optimal' }, 'so', '1.1- 2.1+ 3.1'],
    [
      'a streak must be unbroken',
      { attempts: 6, pass: 'optimal', pass_streak: 2 },
      'osoo',
      '1.1 1.2 1.3 1.4+ 2.1',
    ],
    ['a streak is within one problem', { attempts: 2, pass_streak: 2 }, 'sss', '1.1 1.2+ 2.1 2.2'],
    ['a problem ends once it cannot pass', { attempts: 3, pass_streak: 2 }, 'sf', '1.1 1.2- 2.1'],
    ['failures in a row end the block only', { stop_after_failures: 2 }, 'ffs', '1.1- 2.1- 5.1+'],
    ['a pass resets the failures', { stop_after_failures: 2 }, 'fsf', '1.1- 2.1+ 3.1- 4.1'],
  ])('%s', (_, rules, outcomes, expected) => {
    expect(play(rules, outcomes)).toBe(expected);
  });
});
