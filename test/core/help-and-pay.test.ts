import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playedTrial } from '../../analysis/prediction/observations.ts';
import { codeTrial } from '../../analysis/profiles/moves.ts';
import { designWarnings } from '../../analysis/report/describe-design.ts';
import { scoreSession } from '../../analysis/scoring/score.ts';
import { simulateSessions } from '../../analysis/simulation/simulate.ts';
import { fittedMoves } from '../../analysis/strategies/strategies.ts';
import { bonusFor } from '../../analysis/tables/payments.ts';
import { labelledLogs } from '../../core/procedure/labels.ts';
import { historyOf, nextRequiredStep } from '../../core/procedure/procedure.ts';
import { paymentLists, totalBonus } from '../../core/recruiters/payment-lists.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { assignmentsOf, planSession } from '../../core/study/plan.ts';
import { createGame } from '../../core/trial/game.ts';
import { numbered } from '../support/events.ts';

const POINTS = 'points: { solved: 10, per_excess_move: -1, per_hint: -2, by_attempt: [3, 2, 1] }';
const studyOf = (top, blocks = '{ name: test, problems: [{ disks: 2 }] }') =>
  parseStudy(`id: a\ntitle: A\n${top}\nblocks: [${blocks}]`);
const planOf = (study) => planSession(study, assignmentsOf(study)[0], 1);

/** One act a second: a move such as AB, an ending, or the type of another event. */
function eventsOf(trials: Record<number, string>) {
  const eventOf = (act) => {
    if (act.length === 2) return { type: 'move', from: act[0], to: act[1] };
    return ['solved', 'gave_up'].includes(act) ? { type: 'trial_end', reason: act } : { type: act };
  };
  return numbered(
    Object.entries(trials).flatMap(([trial, acts]) =>
      ['trial_start', ...acts.split(' ')].map((act, at) => ({
        ...eventOf(act),
        trial: Number(trial),
        time_ms: at * 1000,
      })),
    ),
  );
}

function scored(study, trials) {
  const plan = planOf(study);
  const { results } = historyOf(plan, eventsOf(trials));
  const logs = labelledLogs(plan, results, results);
  return scoreSession({ session: null, participant: 'p', condition: null, trials: logs }).trials;
}

const BEST = 'AB AC BC solved';
const ONE_TOO_MANY = 'AC CB AC BC solved';

describe('hints', () => {
  test('mark each try up to the next legal move, which no fit uses', () => {
    const [trial] = scored(studyOf('hints: 2'), { 1: 'AB hint AB AC BC solved' });
    expect(trial.moves.map(({ hinted }) => hinted)).toEqual([false, true, true, false]);
    expect(trial.row).toMatchObject({ hints: 1, hints_setting: 2, flags: null });
    expect(fittedMoves(trial).map(({ move }) => move)).toEqual([1, 4]);
    expect(codeTrial(trial).numbers).toEqual([1, 4]);
    expect(playedTrial(trial).unfitted).toEqual([1]);
  });

  test('beyond the limit, or after the end, are not counted', () => {
    const [{ row, moves }] = scored(studyOf('hints: 1'), { 1: 'hint AB hint AC BC hint solved' });
    expect(row).toMatchObject({ hints: 1, flags: 'disagrees_with_replay' });
    expect(moves.map(({ hinted }) => hinted)).toEqual([true, false, false]);
  });
});

test('a request for feedback belongs to the latest legal move, and counts once', () => {
  const acts = 'AB AB feedback_request feedback_request AC BC solved';
  const [{ row, moves }] = scored(studyOf('feedback: on-request'), { 1: acts });
  expect(moves.map((move) => move.feedback_requested)).toEqual([true, false, false, false]);
  expect(row.feedback_requests).toBe(1);
});

describe('points', () => {
  const retries = `${POINTS}\nhints: 9\nattempts: 4\nallow_give_up: true`;
  test.each([
    ['a shortest solution', { 1: BEST }, [13]],
    ['an excess move and a hint', { 1: `hint ${ONE_TOO_MANY}` }, [10]],
    ['an illegal move, which is free', { 1: 'AB AB AC BC solved' }, [13]],
    ['more costs than gains', { 1: `${'hint '.repeat(7)}${BEST}` }, [0]],
    ['a second attempt', { 1: 'gave_up', 2: BEST }, [0, 12]],
    [
      'an attempt beyond the list',
      { 1: 'gave_up', 2: 'gave_up', 3: 'gave_up', 4: BEST },
      [0, 0, 0, 10],
    ],
    ['a false ending', { 1: 'AB solved' }, [0]],
    ['attempts after a pass', { 1: BEST, 2: BEST, 3: BEST }, [13, 0, 0]],
    ['an attempt ahead of its turn', { 2: BEST }, [0]],
  ])('for %s', (_, trials, points) => {
    expect(scored(studyOf(retries), trials).map(({ row }) => row.points)).toEqual(points);
  });

  test('by attempt need the pass rule', () => {
    const study = studyOf('points: { by_attempt: [3, 2, 1] }\npass: optimal\nattempts: 3');
    expect(scored(study, { 1: ONE_TOO_MANY, 2: BEST }).map(({ row }) => row.points)).toEqual([
      0, 2,
    ]);
  });

  test('are not earned after the time limit, and are empty where there are none', () => {
    expect(scored(studyOf(`${POINTS}\ntime_limit_s: 2.5`), { 1: BEST })[0].row.points).toBe(0);
    expect(scored(studyOf(''), { 1: BEST })[0].row.points).toBeNull();
  });
});

describe('a demonstration', () => {
  const shown = '{ disks: 2, demonstrate: true }';
  const nextTrial = (study, trials) => {
    const plan = planOf(study);
    return nextRequiredStep(plan, historyOf(plan, eventsOf(trials)))?.planned.trial ?? null;
  };

  test('inherits no limits, help or points, and is in no table', () => {
    const top = `${POINTS}\nhints: 2\ntime_limit_s: 1\nattempts: 2\nshow_minimum: true`;
    const study = studyOf(
      top,
      `{ name: test, problems: [${shown}, { disks: 2, time_limit_s: 9 }] }`,
    );
    expect(planOf(study).trials[0]).toMatchObject({
      points: null,
      hints: 0,
      time_limit_s: null,
      attempts: 1,
      show_minimum: true,
    });
    expect(scored(study, { 1: BEST, 2: BEST }).map(({ row }) => [row.trial, row.position])).toEqual(
      [[2, 1]],
    );
  });

  test('takes no input from the participant', () => {
    const game = createGame({ trial: 1, start: 'AA', goal: 'CC', pegs: 3, demonstrate: true }, []);
    game.begin(0);
    game.choose('A', { time_ms: 1, input: 'keyboard' });
    game.choose('A', { time_ms: 2, input: 'demonstration' });
    game.putBack({ time_ms: 3, input: 'keyboard' });
    expect(game.events.map(({ type, time_ms }) => `${type} ${time_ms}`)).toEqual([
      'trial_start 0',
      'pickup 2',
    ]);
  });

  test('breaks no run of failures, and meets no criterion', () => {
    const problems = `problems: [{ disks: 2 }, ${shown}, { disks: 2 }, { disks: 2 }]`;
    const stopping = studyOf(
      'allow_give_up: true',
      `{ name: test, stop_after_failures: 2, ${problems} }`,
    );
    expect(nextTrial(stopping, { 1: 'gave_up', 2: BEST, 3: 'gave_up' })).toBeNull();
    const repeating = studyOf(
      'allow_give_up: true',
      `{ name: test, repeat: { max_rounds: 2 }, problems: [${shown}, { disks: 2 }] }`,
    );
    expect(nextTrial(repeating, { 1: BEST, 2: 'gave_up' })).toBe(3);
    expect(nextTrial(repeating, { 1: BEST, 2: BEST })).toBeNull();
  });
});

test('simulated players take hints within the limit, follow them, and earn points', () => {
  const study = studyOf(
    `${POINTS}\nhints: 2\nfeedback: on-request`,
    '{ name: watch, demonstrate: true, problems: [{ disks: 4 }] }, { name: test, problems: [{ disks: 3 }] }',
  );
  const trials = [...simulateSessions(study, { participants: 30 })].flatMap(
    (log) => scoreSession(log).trials,
  );
  expect(trials.map(({ row }) => row.block)).toEqual(Array(30).fill('test'));
  expect(new Set(trials.map(({ row }) => row.hints))).toEqual(new Set([0, 1, 2]));
  expect(trials.some(({ row }) => row.feedback_requests > 0)).toBe(true);
  for (const { row, moves } of trials) {
    expect(row.points).toBe(row.solved ? Math.max(0, 13 - row.excess_moves - 2 * row.hints) : 0);
    expect(moves.filter((move) => move.hinted && move.progress !== 'closer')).toEqual([]);
  }
});

describe('check', () => {
  test.each([
    ['bonus: { per_point: 0.01 }', undefined, 'Nobody can earn this bonus'],
    [
      'bonus: { per_point: 0.01 }',
      `{ name: a, practice: true, ${POINTS}, problems: [{ disks: 2 }] }, { name: b, problems: [{ disks: 2 }] }`,
      'Nobody can earn this bonus',
    ],
    ['points: { per_hint: -1 }', undefined, 'Nobody can earn a point'],
    ['points: { solved: 5, per_hint: 2 }', undefined, 'per_hint'],
    [
      '',
      '{ name: a, demonstrate: true, hints: 2, problems: [{ disks: 2 }] }',
      '"hints" does nothing in a demonstration',
    ],
    [
      '',
      '{ name: a, staircase: { trials: 2 }, problems: [{ disks: 1 }, { start: AB, goal: CC, demonstrate: true }] }',
      'cannot move a staircase',
    ],
    [
      '',
      '{ name: a, demonstrate: true, repeat: { max_rounds: 2 }, problems: [{ disks: 2 }] }',
      'cannot be passed',
    ],
  ])('refuses %s %s', (top, blocks, message) => {
    expect(() => studyOf(top, blocks)).toThrow(message);
  });

  test('warns of points that reward failing, and of a price for hints that nobody gets', () => {
    expect(designWarnings(studyOf(`${POINTS}\npass: optimal\nattempts: 3`))).toEqual([
      expect.stringContaining('failing on purpose can pay'),
      expect.stringContaining('"per_hint" does nothing'),
    ]);
    expect(designWarnings(studyOf(`${POINTS}\nhints: 1\nattempts: 3`))).toEqual([]);
  });
});

describe('money', () => {
  test('is rounded as whole-number arithmetic rounds it', () => {
    const counts = [fc.nat(100_000), fc.integer({ min: 1, max: 5000 })] as const;
    fc.assert(
      fc.property(...counts, (points, thousandths) => {
        const cents = (BigInt(points * thousandths) + 5n) / 10n;
        expect(bonusFor(points, { per_point: thousandths / 1000 })).toBe(Number(cents) / 100);
      }),
      {
        numRuns: 5000,
        examples: [
          [201, 5],
          [1, 1005],
        ],
      },
    );
  });

  test('never passes the limit', () => {
    expect([0.29, 0.295, 2].map((max) => bonusFor(500, { per_point: 0.01, max }))).toEqual([
      0.29, 0.29, 2,
    ]);
  });

  test('is listed without empty bonuses, or IDs that would name an amount', () => {
    const owed = [
      ['abc', 1.5],
      ['def', 0],
      ['me,500', 1],
      ['me\nyou', 1],
      [null, 0.1],
      ['ghi', 0.2],
    ].map(([recruiter_id, bonus]) => ({ recruiter_id, bonus }));
    expect(paymentLists(owed)).toEqual({
      approvals: 'abc\ndef\nghi',
      bonuses: 'abc,1.50\nghi,0.20',
    });
    expect(totalBonus(owed.slice(-2))).toBe(0.3);
  });
});
