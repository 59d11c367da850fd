// Samples of switching players from the outside simulator, and how well their profiles are found.
import { mean, sampleCorrelation } from 'simple-statistics';
import { fitStudy, profilesOf } from '../../../analysis/profiles/analyse.ts';
import { codeTrial } from '../../../analysis/profiles/moves.ts';
import { fitSkill, skillOf } from '../../../analysis/profiles/skill.ts';
import { PROFILE_TABLES } from '../../../analysis/profiles/tables.ts';
import { minimumMoves } from '../../../core/puzzle/distance.ts';
import { seededRandom } from '../../../core/random.ts';
import { generateProblems } from '../../../core/study/generate.ts';
import { sessionOf } from '../../support/players.ts';
import { outsideSwitcher, type Switcher } from '../simulation/outside-player.ts';

export const HORIZONS = [0, 1, 2, 4, 8, 16, 32];

type Kind = (horizon: number) => Switcher;

const soft = (horizon: number, steepness: number) => (toPlace: number) =>
  1 / (1 + (toPlace / horizon) ** steepness);

/** They differ from each other, and from the product's own player, in every part of the model. */
export const KINDS = {
  persistent: (horizon) => ({
    plans: soft(horizon, 2),
    persistence: 0.7,
    lapse: 0.03,
    searches: (random) => (random() < 0.8 ? 'no-repeat' : 'random'),
    pause: 0.5,
  }),
  hard: (horizon) => ({
    plans: (toPlace) => Number(toPlace <= horizon),
    persistence: 0,
    lapse: 0.1,
    searches: () => 'random',
    pause: 0,
  }),
  climbing: (horizon) => ({
    plans: soft(horizon, 4),
    persistence: 0.4,
    lapse: 0,
    searches: (random) => (random() < 0.5 ? 'hill-climbing' : 'no-repeat'),
    pause: 0,
  }),
  'whole-goal': (horizon) => ({
    plans: (_, toGoal) => soft(horizon, 4)(toGoal),
    persistence: 0.5,
    lapse: 0.03,
    searches: () => 'no-repeat',
    pause: 0,
  }),
} satisfies Record<string, Kind>;

export function switchers(
  kind: Kind,
  horizons: number[],
  seed = 1,
  conditionOf = (_horizon: number): string | null => null,
  rounds = 1,
) {
  const random = seededRandom(seed);
  const problems = [4, 5].flatMap(
    (disks) => generateProblems({ disks, count: 6, min_moves: 8, seed })[0]!,
  );
  const players = problems.map((problem) => outsideSwitcher(problem, 2 * minimumMoves(problem)));
  return horizons.map((horizon, who) => {
    const once = () =>
      problems.map(({ start, goal }, at) => ({
        start,
        goal,
        pegs: 3,
        block: `${start.length} disks`,
        moves: players[at]!(kind(horizon), random),
      }));
    const trials = Array.from({ length: rounds }, once).flat();
    const modes = trials.flatMap(({ moves }) => moves.map(({ planned }) => planned));
    return {
      horizon,
      modes,
      session: sessionOf(trials, { participant: `p${who}`, condition: conditionOf(horizon) }),
    };
  });
}

export function accuracyOn(sample: ReturnType<typeof switchers>) {
  const study = fitStudy(sample.map(({ session }) => session));
  const analysis = profilesOf(study);
  const shares = sample.map(({ modes }) => mean(modes.map(Number)));
  const found = analysis.participants.map((one) => one.planned_share!);
  const modes = sample.flatMap((one) => one.modes);
  const rows = [...PROFILE_TABLES.moves(study).rows];
  const shareOf = (tests: boolean[]) => mean(tests.map(Number));
  return {
    analysis,
    correlation: sampleCorrelation(shares, found),
    error: mean(shares.map((share, who) => Math.abs(share - found[who]!))),
    modesRight: shareOf(rows.map(({ p_planned }, at) => p_planned! > 0.5 === modes[at])),
    sharesCovered: shareOf(
      analysis.participants.map(
        (one, who) =>
          one.planned_share_low! <= shares[who]! && shares[who]! <= one.planned_share_high!,
      ),
    ),
    horizonsCovered: shareOf(
      analysis.participants.map(
        (one, who) =>
          one.horizon_low! <= sample[who]!.horizon && sample[who]!.horizon <= one.horizon_high!,
      ),
    ),
  };
}

export const codedTrials = (sample: ReturnType<typeof switchers>) =>
  sample.map(({ session }) => session.trials.map(codeTrial));

/** A player's true skill is what the same fit gives for so many of their trials that none is luck. */
export function skillsCovered(kind: Kind, horizons: number[], seed: number) {
  const people = codedTrials(switchers(kind, horizons, seed));
  const scale = fitSkill(people);
  const distinct = [...new Set(horizons)];
  const truths = codedTrials(switchers(kind, distinct, seed, undefined, 40)).map(
    (trials) => skillOf(trials, scale).skill,
  );
  return mean(
    people.map((trials, who) => {
      const { skill, se } = skillOf(trials, scale);
      return Number(Math.abs(skill - truths[distinct.indexOf(horizons[who]!)]!) <= 1.96 * se);
    }),
  );
}
