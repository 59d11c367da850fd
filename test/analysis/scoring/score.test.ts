import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreSession, scoreTrial } from '../../../analysis/scoring/score.ts';
import { solve } from '../../../core/puzzle/solve.ts';
import { classicProblem } from '../../../core/puzzle/state.ts';
import { movesOf } from '../../support/events.ts';
import { anyPeg, anyProblem } from '../../support/problems.ts';

const player = { session: null, participant: 'p', condition: null };

function score(problem, moves, fields = {}) {
  const timed = Array.from(moves, (move: object, index) => ({
    time_ms: (index + 1) * 1000,
    ...move,
  }));
  return scoreTrial(player, { trial: 1, ...problem, moves: timed, ...fields }, 1);
}
const column = ({ moves }, name: string) => moves.map((move) => move[name]);

test('moves + final distance - minimum = sideways + 2 × away, whatever is played', () => {
  const anyTrial = anyProblem.chain((problem) =>
    fc.tuple(
      fc.constant(problem),
      fc.array(fc.record({ from: anyPeg(problem.pegs), to: anyPeg(problem.pegs) }), {
        maxLength: 60,
        size: 'max',
      }),
    ),
  );
  fc.assert(
    fc.property(anyTrial, ([problem, moves]) => {
      const { row } = score(problem, moves);
      expect(row.moves + row.final_distance - row.optimal_moves).toBe(
        row.sideways_moves + 2 * row.away_moves,
      );
      expect(row.closer_moves + row.sideways_moves + row.away_moves + row.violations).toBe(
        moves.length,
      );
    }),
    { numRuns: 300 },
  );
});

test('a trial with a wrong turn and an illegal move is scored move by move', () => {
  const scored = score(classicProblem(3), movesOf('AB AB BC AB CB BC CB AC BA BC AC'));
  expect(column(scored, 'progress').join()).toBe(
    'sideways,,closer,closer,closer,away,closer,closer,closer,closer,closer',
  );
  expect(column(scored, 'distance_after')).toEqual([7, 7, 6, 5, 4, 5, 4, 3, 2, 1, 0]);
  expect(column(scored, 'disk')).toEqual([1, 2, 1, 2, 1, 1, 1, 3, 1, 2, 1]);
  const where = (name: string) => scored.moves.filter((move) => move[name]).map(({ move }) => move);
  expect(where('counterintuitive')).toEqual([5, 7]);
  expect(where('conflict')).toEqual([5, 7]);
  expect(where('same_disk')).toEqual([3, 6, 7]);
  expect(where('undo')).toEqual([6, 7]);
  expect(where('revisit')).toEqual([6, 7]);
  expect(scored.row).toMatchObject({
    outcome: 'solved',
    optimal: false,
    moves: 10,
    excess_moves: 3,
    violations: 1,
    first_error: 1,
    final_run: 5,
    conflict_error_rate: 0,
    other_error_rate: 0.25,
    first_move_ms: 1000,
    execution_ms: 10_000,
    total_ms: 11_000,
  });
});

test('conflict marks the opportunity, whatever was chosen', () => {
  const [move] = score({ start: 'ABC', goal: 'CCC', pegs: 3 }, movesOf('CA')).moves;
  expect(move).toMatchObject({
    conflict: true,
    leaves_goal_peg: true,
    counterintuitive: false,
    progress: 'sideways',
  });
});

test('the classic four-disk solution has the known subgoal depths and new subgoals', () => {
  const scored = score(classicProblem(4), solve(classicProblem(4)));
  expect(column(scored, 'subgoal_depth').join(' ')).toBe('4 3 3 2 3 2 2 1 3 2 2 1 2 1 1');
  expect(column(scored, 'subgoals_new').join(' ')).toBe('4 0 1 0 2 0 1 0 3 0 1 0 2 0 1');
  expect(scored.row).toMatchObject({ optimal: true, excess_moves: 0, counterintuitive_moves: 3 });
});

test('a trial without a move is scored too', () => {
  const { row } = score(classicProblem(3), [], { end: { reason: 'timeout', time_ms: 9000 } });
  expect(row).toMatchObject({
    outcome: 'timeout',
    moves: 0,
    excess_moves: null,
    final_distance: 7,
    first_move_ms: null,
    total_ms: 9000,
  });
});

test('the first move is the first legal one, and latency splits at the pick-up', () => {
  const scored = score(classicProblem(3), [
    { from: 'B', to: 'A', time_ms: 900 },
    { from: 'A', to: 'C', time_ms: 2411.9, pickup_ms: 1830.4 },
  ]);
  expect(scored.row.first_move_ms).toBe(2411.9);
  expect(scored.moves[1]).toMatchObject({
    latency_ms: 1511.9,
    thinking_ms: 930.4,
    carrying_ms: 581.5,
  });
});

test('a clock that runs backwards gives an empty latency and a flag', () => {
  const times = [2000, 1500, 2500];
  const scored = score(
    classicProblem(3),
    movesOf('AC AB CB').map((move, index) => ({ ...move, time_ms: times[index] })),
  );
  expect(column(scored, 'latency_ms')).toEqual([2000, null, 1000]);
  expect(scored.row.flags).toBe('clock_backwards');
});

test('positions count test trials only', () => {
  const trial = (number: number, practice: boolean) => ({
    ...classicProblem(2),
    trial: number,
    practice,
    moves: [],
  });
  const { trials } = scoreSession({
    ...player,
    trials: [trial(1, true), trial(2, false), trial(5, false)],
  });
  expect(trials.map(({ row }) => row.position)).toEqual([null, 1, 2]);
});

test.each([
  [{ start: 'aaa', goal: 'ccc', pegs: 3 }, "{ start: 'AAA', goal: 'CCC', pegs: 3 }"],
  [{ start: 'AAA', goal: 'CC', pegs: 3 }, 'has 3 disks but the goal CC has 2'],
])('the malformed problem %j is refused, not scored', (problem, cause) => {
  expect(() => score(problem, movesOf('AC'))).toThrow(cause);
});

test('positions count on from one that a log states', () => {
  const trial = { ...classicProblem(1), moves: [] };
  const trials = [
    { ...trial, trial: 2, position: 2 },
    { ...trial, trial: 3 },
  ];
  expect(scoreSession({ ...player, trials }).trials.map(({ row }) => row.position)).toEqual([2, 3]);
});

test('closer moves that stop short of the goal are neither solved nor optimal', () => {
  expect(score(classicProblem(3), movesOf('AC AB CB')).row).toMatchObject({
    outcome: 'unfinished',
    solved: false,
    optimal: false,
    excess_moves: null,
    first_error: null,
    final_run: 3,
    final_distance: 4,
    total_ms: 3000,
  });
});

test('an illegal move does not spoil an optimal solution', () => {
  const { row } = score(classicProblem(2), movesOf('AB AB AC BC'));
  expect(row).toMatchObject({ optimal: true, moves: 3, excess_moves: 0, violations: 1 });
});

test.each([
  ['AB AC', 'solved', 'unfinished'],
  ['', 'solved', 'unfinished'],
  ['AB AC BC CA', 'solved', 'unfinished'],
  ['AB AC', 'gave_up', 'gave_up'],
  ['AB AC', 'move_limit', 'move_limit'],
  ['AB AC BC', 'timeout', 'solved'],
  ['AB AC BC AB', 'unfinished', 'solved'],
])('after "%s", a log that says %s gives %s', (moves, reason, outcome) => {
  const end = { reason, time_ms: 9000 };
  const scored = score(classicProblem(2), moves ? movesOf(moves) : [], { end });
  expect(scored.row).toMatchObject({ outcome, solved: outcome === 'solved', total_ms: 9000 });
  for (const move of scored.moves)
    expect(move).toMatchObject({ trial_outcome: outcome, trial_total_ms: 9000 });
});

test('errors from conflict states and from other states each have their own denominator', () => {
  const scored = score(classicProblem(3), movesOf('AC AB BA BC AB CA AC CB BA AB AC CA'));
  expect(column(scored, 'conflict').map(Number).join('')).toBe('001001010000');
  expect(column(scored, 'progress').join()).toBe(
    'closer,closer,away,,closer,sideways,sideways,closer,away,closer,closer,away',
  );
  expect(scored.row).toMatchObject({
    moves: 11,
    closer_moves: 6,
    sideways_moves: 2,
    away_moves: 3,
    conflict_moves: 3,
    conflict_errors: 2,
    conflict_error_rate: 2 / 3,
    other_error_rate: 3 / 8,
    counterintuitive_moves: 1,
    first_error: 3,
    final_run: 0,
  });
});

test('an illegal move changes nothing, and is not the last move for the one after it', () => {
  const { moves } = score(classicProblem(2), movesOf('AB CA BA'));
  expect(moves[1]).toMatchObject({
    move: 2,
    disk: null,
    legal: false,
    state_before: 'AB',
    state_after: 'AB',
    distance_before: 2,
    distance_after: 2,
    progress: null,
    leaves_goal_peg: false,
    same_disk: false,
    undo: false,
    revisit: false,
  });
  expect(moves[2]).toMatchObject({
    state_before: 'AB',
    state_after: 'AA',
    distance_before: 2,
    distance_after: 3,
    undo: true,
    revisit: true,
  });
});

test("a log's own latency is used only where the times cannot give one", () => {
  const scored = score(classicProblem(2), [
    { from: 'A', to: 'B', time_ms: 700, latency_ms: 5 },
    { from: 'A', to: 'C', time_ms: null, latency_ms: 450 },
    { from: 'B', to: 'C', time_ms: null, latency_ms: -1 },
  ]);
  expect(column(scored, 'latency_ms')).toEqual([700, 450, null]);
});

test('there is no thinking time without a latency', () => {
  const [move] = score(classicProblem(2), [
    { from: 'A', to: 'B', time_ms: null, pickup_ms: 300 },
  ]).moves;
  expect(move).toMatchObject({ pickup_ms: 300, thinking_ms: null, carrying_ms: null });
});

test('the first pick-up may be one that was put back, where the events tell', () => {
  const moves = [{ from: 'A', to: 'B', pickup_ms: 800 }];
  const observed = {
    first_pickup_ms: 200,
    putbacks: 1,
    hidden_ms: 30,
    interruptions: 2,
    interrupted_ms: 4000,
  };
  expect(score(classicProblem(2), moves, { observed }).row).toMatchObject(observed);
  expect(score(classicProblem(2), moves).row).toMatchObject({
    first_pickup_ms: 800,
    putbacks: null,
    hidden_ms: null,
    interruptions: null,
    interrupted_ms: null,
  });
});

test('every row says whose it is, and where in the design it stands', () => {
  const who = {
    session: 'S1',
    participant: 'p7',
    condition: 'b',
    session_label: 'post',
    kind: 'imported',
    study_version: 3,
    excluded: true,
  } as const;
  const design = { ...classicProblem(2, 4), trial: 4, block: 'warm', practice: true, attempt: 2 };
  const move = { from: 'A', to: 'B', time_ms: 1, input: 'pen', interrupted: true } as const;
  const [scored] = scoreSession({ ...who, trials: [{ ...design, moves: [move] }] }).trials;
  expect(scored!.row).toMatchObject({ ...who, ...design });
  expect(scored!.moves).toMatchObject([{ ...who, ...design, ...move, subgoal_depth: null }]);
});

test('illegal moves count as violations, and in no other column of the trial', () => {
  // The first, fourth and eighth moves are illegal, and the fourth is from a conflict state.
  const scored = score(classicProblem(3), movesOf('BA AC AB AB CB BC CB CA AC'));
  expect(column(scored, 'conflict').map(Number).join('')).toBe('000110100');
  expect(scored.row).toMatchObject({
    violations: 3,
    moves: 6,
    conflict_moves: 2,
    conflict_errors: 0,
    conflict_error_rate: 0,
    other_error_rate: 1 / 4,
    first_error: 4,
    final_run: 2,
    first_move_ms: 2000,
    execution_ms: 7000,
  });
});

test.each([
  ['AAA', 'CCC', 3, { optimal_moves: 7, shortest_paths: 1, counterintuitive_required: 1 }],
  ['AAA', 'CCC', 4, { optimal_moves: 5, shortest_paths: 2, counterintuitive_required: 0 }],
  ['AAA', 'BBB', 3, { ending: 'tower', separates: false }],
  ['ABB', 'BAA', 3, { optimal_moves: 5, ending: 'flat', separates: true }],
])('a trial from %s to %s on %i pegs has the structure %j', (start, goal, pegs, structure) => {
  expect(score({ start, goal, pegs }, []).row).toMatchObject(structure);
});

test('the move after one without a time has no latency', () => {
  const times = [700, null, 2500];
  const moves = movesOf('AB AC BC').map((move, index) => ({ ...move, time_ms: times[index] }));
  expect(column(score(classicProblem(2), moves), 'latency_ms')).toEqual([700, null, null]);
});
