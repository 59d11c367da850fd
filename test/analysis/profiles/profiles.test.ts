import { mean, standardDeviation } from 'simple-statistics';
import { describe, expect, test } from 'vitest';
import { analyseProfiles, fitStudy } from '../../../analysis/profiles/analyse.ts';
import { parseFit } from '../../../analysis/profiles/saved-fit.ts';
import { fitSkill, skillOf } from '../../../analysis/profiles/skill.ts';
import { summariseWithProfiles } from '../../../analysis/profiles/summary.ts';
import { plannedMoves, profileRow } from '../../../analysis/profiles/tables.ts';
import {
  describeProfile,
  describeProfiles,
  describeProfilesBriefly,
} from '../../../analysis/report/describe-profiles.ts';
import { terminalText } from '../../../analysis/report/terminal.ts';
import type { ProfileAnalysis } from '../../../index.ts';
import {
  diagnosticDesign,
  perfectTower,
  sessionOf,
  simulated,
  studyOf,
  trialOf,
} from '../../support/players.ts';
import { accuracyOn, codedTrials, HORIZONS, KINDS, skillsCovered, switchers } from './switchers.ts';

const textOf = (analysis: ProfileAnalysis) => terminalText(describeProfiles(analysis));
const STUDY = studyOf(diagnosticDesign(), { move_limit: '2x' });

describe.each([
  ['persistent', { target: 'subgoal', climbs: false, pause: Math.exp(0.5) }],
  ['hard', { target: 'subgoal', climbs: false, pause: 1 }],
  ['climbing', { target: 'subgoal', climbs: true, pause: 1 }],
  ['whole-goal', { target: 'goal', climbs: false, pause: 1 }],
] as const)("another simulator's %s switchers", (kind, { target, climbs, pause }) => {
  const sample = switchers(KINDS[kind], [...HORIZONS, ...HORIZONS, ...HORIZONS]);
  const found = accuracyOn(sample);
  const { analysis } = found;

  test('have their shares, modes and horizons found', () => {
    expect(found.correlation).toBeGreaterThan(0.98);
    expect(found.error).toBeLessThan(0.04);
    expect(found.modesRight).toBeGreaterThan(0.9);
    expect((found.sharesCovered + found.horizonsCovered) / 2).toBeGreaterThan(0.9);
    expect(textOf(analysis)).toMatch(/p0 +searched on nearly every move/);
    expect(textOf(analysis)).toMatch(
      target === 'goal'
        ? /p4 +planned about [789] moves ahead, and \d+% of moves; otherwise searched/
        : /p3 +planned about [345] moves ahead, and \d+% of moves; otherwise searched/,
    );
  });

  test(`have their horizons measured from the ${target}, and everything says so`, () => {
    const { participants, fit } = analysis;
    const described = JSON.stringify([
      describeProfiles(analysis),
      describeProfile(participants[3]!, fit),
    ]);
    expect(new Set(described.match(/from (the|a) (sub)?goal/g))).toEqual(
      new Set([`from the ${target}`]),
    );
    expect(described.includes('subgoal')).toBe(target === 'subgoal');
    expect(profileRow(participants[3]!, fit, false).horizon_target).toBe(target);
    const farthest = Math.max(...analysis.by_distance.map(({ at }) => at));
    expect(farthest > 16).toBe(target === 'goal');
  });

  test('are said to hill-climb, and to pause, only if they do', () => {
    const { hill_climbing, move_pattern, avoiding_last_disk } = analysis.fit!.searching!;
    expect([hill_climbing.adds, move_pattern.adds]).toEqual([climbs, false]);
    expect(hill_climbing.odds_ratio.low > 1).toBe(climbs);
    expect(avoiding_last_disk.adds).toBe(kind !== 'hard');
    expect(analysis.pause.ratio!.low).toBeLessThan(pause);
    expect(analysis.pause.ratio!.high).toBeGreaterThan(pause);
    expect(analysis.pause.ratio!.low > 1).toBe(pause > 1);
  });

  test('get the same profile alone, against the saved fit', () => {
    const fit = parseFit(JSON.stringify(analysis.fit));
    const alone = analyseProfiles([sample[3]!.session], { fit });
    expect(alone.participants).toEqual([analysis.participants[3]]);
    expect(terminalText(describeProfilesBriefly(alone))).toMatch(/saved fit of 21[^]*SD \(SE/);
  });
});

test.each([
  ['never plan', 0],
  ['always plan', Infinity],
])('the subgoal stays the target for people who %s, as neither fits better', (_, horizon) => {
  const sample = switchers(KINDS['whole-goal'], Array(8).fill(horizon));
  expect(fitStudy(sample.map(({ session }) => session)).fit!.target).toBe('subgoal');
});

test("skill's interval covers what forty times as many trials would give", () => {
  const horizons = Array.from({ length: 10 }, () => [1, 4, 16]).flat();
  expect(skillsCovered(KINDS.climbing, horizons, 1)).toBeGreaterThanOrEqual(0.9);
});

test('within one fit, the same players have the same skill on four disks and on five', () => {
  const horizons = Array.from({ length: 5 }, () => [2, 3, 4, 4, 5, 6, 8]).flat();
  const people = codedTrials(switchers(KINDS['whole-goal'], horizons, 2));
  const scale = fitSkill(people);
  const [four, five] = [0, 6].map((first) =>
    people.map((trials) => skillOf(trials.slice(first, first + 6), scale).skill),
  );
  expect(Math.abs(mean(five!) - mean(four!))).toBeLessThan(0.25 * standardDeviation(four!));
});

test('scoring larger problems than a saved fit had is warned of', () => {
  const towers = (disks: number) => [sessionOf([perfectTower(disks)])];
  const fit = fitStudy(towers(4)).fit!;
  const [same, larger] = [4, 5].map((disks) => textOf(analyseProfiles(towers(disks), { fit })));
  expect(same).not.toContain('harder than');
  expect(larger).toContain('harder than any in the saved fit');
});

test('a condition that plans further ahead is found to, in every block', () => {
  const sample = switchers(KINDS.persistent, [2, 2, 2, 2, 2, 2, 8, 8, 8, 8, 8, 8], 1, String);
  const analysis = analyseProfiles(sample.map(({ session }) => session));
  const contrasts = analysis.contrasts.filter(({ factor }) => factor === 'condition');
  expect(contrasts).toHaveLength(9);
  for (const { low } of contrasts) expect(low).toBeGreaterThan(0);
  expect(textOf(analysis)).toMatch(/the planning horizon was [\d.]+ moves higher for 8 than for 2/);
  const sessions = sample.map(({ session }) => session);
  expect(summariseWithProfiles(sessions).contrasts).toEqual(expect.arrayContaining(contrasts));
  expect(summariseWithProfiles(sessions, { mostMoves: 100 }).profiles_compared).toBe(false);
  expect(terminalText(describeProfilesBriefly(analysis)).split('\n').length).toBeLessThan(30);
});

test('people who do not differ get no traits of their own on screen', () => {
  const analysis = analyseProfiles(
    simulated(STUDY, { strategy: 'switching', horizon: 4, participants: 15 }),
  );
  expect(analysis.overall.horizon.low).toBeLessThan(4);
  expect(analysis.overall.horizon.high).toBeGreaterThan(4);
  expect(textOf(analysis)).toContain(
    'does not differ reliably in planned share, horizon and skill',
  );
  expect(textOf(analysis)).not.toContain('moves ahead');
});

test.each([
  ['random', 0.1, 0],
  ['no-repeat', 0.1, 0],
  ['optimal', 0, 1],
] as const)(
  '%s players at a lapse of %d have a planned share near %d',
  (strategy, lapse, share) => {
    const { participants } = analyseProfiles(
      simulated(STUDY, { strategy, lapse, participants: 6 }),
    );
    for (const { planned_share } of participants) expect(planned_share).toBeCloseTo(share, 1);
  },
);

test('too few moves, and more than three pegs, are said and not guessed at', () => {
  const sessions = [
    sessionOf([trialOf('AA-CC', 'AB AB AC BC')], { participant: 'short' }),
    sessionOf([perfectTower(5, 4)], { participant: 'wide' }),
    sessionOf([perfectTower(4)], { participant: 'enough' }),
  ];
  const analysis = analyseProfiles(sessions);
  expect(analysis.participants).toMatchObject([
    { planned_share: null, skill: null, note: expect.stringContaining('Too few moves: 3') },
    { planned_share: null, horizon: null, note: expect.stringContaining('more than three pegs') },
    { planned_share: expect.closeTo(1, 0), note: null },
  ]);
  expect(textOf(analysis)).not.toMatch(/NaN|undefined|null/);

  const moves = [...plannedMoves(sessions)];
  expect(moves).toHaveLength(3 + 13 + 15);
  // The second move was illegal.
  expect(moves.slice(0, 4)).toMatchObject([1, 3, 4, 1].map((move) => ({ move, p_planned: null })));
  expect(moves.at(-15)).toMatchObject({ moves_to_subgoal: 8, moves_to_goal: 15 });
  expect(moves.at(-1)!.p_planned).toBeGreaterThan(0.9);
});

test('a saved fit is checked, and one of simulated players scores no person', () => {
  const { fit } = analyseProfiles(simulated(STUDY, { strategy: 'switching', participants: 1 }));
  expect(() => parseFit('participant,trial', 'a.csv')).toThrow(/^a.csv is not a fit.*not JSON/);
  expect(() => parseFit(JSON.stringify({ ...fit, values: [1] }))).toThrow(
    'values is missing or wrong',
  );
  expect(() => analyseProfiles([sessionOf([perfectTower(4)])], { fit: fit! })).toThrow(
    'simulated players',
  );
});
