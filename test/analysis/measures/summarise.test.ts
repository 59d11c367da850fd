import { expect, it } from 'vitest';
import { summarise } from '../../../analysis/measures/summarise.ts';
import { summaryText } from '../../support/results.ts';
import { perfectTower, sessionOf, trialOf } from '../../support/players.ts';

const unsolved = trialOf('AAA-CCC', 'AB', [5000]);
const detour = trialOf('AA-CC', 'AC CB AC BC');
const sessions = [
  sessionOf([perfectTower(2), perfectTower(3)], { participant: 'a', condition: 'x' }),
  sessionOf([unsolved, detour], { participant: 'b', condition: 'x' }),
  sessionOf([detour], { participant: 'c', condition: 'y' }),
];

it("averages participants' own scores by condition, problem and position", () => {
  const summary = summarise(sessions.values());
  expect(summary.overall).toMatchObject({
    participants: 3,
    trials: 5,
    solved_rate: { value: 2.5 / 3, n: 3 },
    excess_moves: { value: 2 / 3 },
    first_move_ms: { value: 5000 / 3 },
  });
  expect(summary.by_condition).toMatchObject([
    { condition: 'x', solved_rate: { value: 0.75, low: 0.5, high: 1 } },
    { condition: 'y', solved_rate: { value: 1, low: null, high: null } },
  ]);
  expect(summary.by_problem).toMatchObject([
    { problem: 'AA-CC', optimal_rate: { value: 1 / 3 }, conflict_error_rate: { value: 0, n: 2 } },
    { problem: 'AAA-CCC', excess_moves: { value: 0, n: 1 } },
  ]);
  expect(summary.by_position.map((group) => group.participants)).toEqual([3, 2]);
  expect(summary.by_position_and_condition).toMatchObject([
    { condition: 'x', position: 1, solved_rate: { value: 0.5 } },
    { condition: 'x', position: 2, solved_rate: { value: 1 } },
    { condition: 'y', position: 1 },
  ]);
  expect(summary.by_problem_and_condition).toHaveLength(3);
  expect(JSON.parse(JSON.stringify(summary))).toEqual(summary);
});

it('resamples participants, so more trials or sessions of the same people narrow nothing', () => {
  const once = summarise(sessions).overall.solved_rate;
  expect(summarise([...sessions, ...sessions, ...sessions]).overall.solved_rate).toEqual(once);
});

it('leaves out practice, excluded sessions and previews, and says how many', () => {
  const practice = { ...unsolved, practice: true };
  const summary = summarise([
    sessionOf([practice, perfectTower(2)]),
    sessionOf([practice]),
    sessionOf([unsolved], { excluded: true }),
    sessionOf([unsolved], { kind: 'preview' }),
  ]);
  expect(summary.overall).toMatchObject({ trials: 1, solved_rate: { value: 1 } });
  expect(summaryText(summary)).toContain(
    'Left out: 2 practice trials, 1 excluded session, 1 preview and 1 session without a test trial.',
  );
});

it('finds a score reliable when each participant always does the same', () => {
  const steady = Array.from({ length: 6 }, (_, who) =>
    sessionOf(Array(4).fill(who < 3 ? unsolved : perfectTower(3)), { participant: `p${who}` }),
  );
  const [solved] = summarise(steady).reliability;
  expect(solved).toMatchObject({ measure: 'solved_rate', reliability: expect.closeTo(1) });
});

it('summarises nothing without failing', () => {
  expect(summaryText(summarise([]))).toBe('0 participants, 0 test trials.\n');
});

it('reports progress up to the whole', () => {
  const shares: number[] = [];
  summarise(sessions, {
    onProgress: ({ stage, done, total }) =>
      stage.startsWith('Resampl') && shares.push(done / total!),
  });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});
