import { expect, it } from 'vitest';
import { PARTICIPANT_COLUMNS, participantRow } from '../../../analysis/tables/participants.ts';
import { perfectTower, sessionOf, trialOf } from '../../support/players.ts';

it('sums and averages the test trials', () => {
  const row = participantRow(
    sessionOf([
      { ...perfectTower(3), practice: true },
      trialOf('AA-CC', 'AB AC BC', [4000, 5000, 7000]),
      trialOf('AA-CC', 'AC AC CB AC BC', [2000, 2500, 3500, 6500, 7000]),
      trialOf('AAA-CCC', 'AB', [9000]),
    ]),
  );
  expect(Object.keys(row)).toEqual(Object.keys(PARTICIPANT_COLUMNS));
  expect(row).toMatchObject({
    trials: 3,
    solved: 2,
    optimal: 1,
    moves: 8,
    optimal_moves: 13,
    move_accuracy_ratio: 8 / 13,
    mean_excess_moves: 0.5,
    sideways_moves: 2,
    error_rate: 2 / 8,
    same_disk_rate: 1 / 8,
    violations_per_trial: 1 / 3,
    mean_first_move_ms: 5000,
    median_first_move_ms: 4000,
    time_per_move_ms: 23_000 / 8,
    median_latency_ms: 1000,
  });
});

it('leaves out times that span an interruption', () => {
  const reloaded = trialOf('AA-CC', 'AB AC BC', [90_000, 91_000, 92_000]);
  reloaded.moves[0]!.interrupted = true;
  expect(participantRow(sessionOf([reloaded, perfectTower(2)]))).toMatchObject({
    mean_first_move_ms: 1000,
    time_per_move_ms: 1000,
  });
});

it('has empty cells, not zeros, where there is nothing to measure', () => {
  expect(participantRow(sessionOf([]))).toMatchObject({ trials: 0, solved_rate: null });
  expect(participantRow(sessionOf([trialOf('AA-CC', 'AB', [null])]))).toMatchObject({
    mean_excess_moves: null,
    mean_first_move_ms: null,
    time_per_move_ms: null,
  });
});

it('pools moves over trials for its error rates, and keeps every flag once', () => {
  const wandering = trialOf('AAA-CCC', 'AC AB BA BC AB CA AC CB BA AB AC CA');
  const hidden = { observed: { hidden_ms: 5000, first_pickup_ms: null } } as object;
  const row = participantRow(
    sessionOf([
      { ...wandering, ...hidden },
      { ...perfectTower(3, 3, () => 50), ...hidden },
      trialOf('AA-CC', 'AB BA AC CB AC BC'),
      { ...trialOf('AA-CC', 'AB AC', [900, 100]), practice: true },
    ]),
  );
  expect(row).toMatchObject({
    solved_rate: 2 / 3,
    optimal_rate: 1 / 3,
    moves: 24,
    closer_moves: 17,
    sideways_moves: 3,
    away_moves: 4,
    counterintuitive_moves: 3,
    error_rate: 7 / 24,
    conflict_error_rate: 2 / 5,
    other_error_rate: 5 / 19,
    violations: 1,
    flags: 'hidden too_fast',
  });
});

it('takes each time from the trials and moves that can give it', () => {
  const timed = (pickup_ms: number, times: number[], interrupted = -1) => {
    const trial = trialOf('AA-CC', 'AB AC BC', times);
    Object.assign(trial.moves[0]!, { pickup_ms });
    Object.assign(trial.moves[interrupted] ?? {}, { interrupted: true });
    return trial;
  };
  const row = participantRow(
    sessionOf([
      timed(100, [5000, 5100, 5300]),
      timed(300, [7000, 60_000, 60_300], 1),
      timed(80_000, [90_000, 90_400, 90_900], 0),
      trialOf('AA-CC', 'AB', [null]),
    ]),
  );
  expect(row).toMatchObject({
    mean_first_move_ms: 6000,
    mean_first_pickup_ms: 200,
    mean_execution_ms: 300,
    time_per_move_ms: 5300 / 3,
    median_latency_ms: 300,
  });
});

it('says whose row it is', () => {
  const who = {
    session: 'S1',
    participant: 'p7',
    condition: 'b',
    session_label: 'post',
    kind: 'imported',
    study_version: 3,
    excluded: true,
  } as const;
  expect(participantRow(sessionOf([], who))).toMatchObject({ ...who, flags: null });
});

it('takes the median latency from legal moves after the first legal one', () => {
  const trial = trialOf('AA-CC', 'BA AB AB AC BC', [100, 9100, 11_100, 11_600, 12_300]);
  expect(participantRow(sessionOf([trial])).median_latency_ms).toBe(600);
});
