// A person has their own pull toward the closer move, in a choice model whose other weights, shared
// by the group, carry each position's difficulty. Their skill is how well that pull would do on one
// standard set of positions, so within one fit it does not depend on the problems that they got.
import { boundedMemo } from '../../core/memo.ts';
import { positionOf } from '../../core/puzzle/position.ts';
import { allStates } from '../../core/puzzle/state.ts';
import {
  choiceOf,
  fitChoices,
  oddsOf,
  surfaceAt,
  zeroMeanPrior,
  type Choice,
} from '../statistics/choice-model.ts';
import { total } from '../statistics/descriptive.ts';
import { cholesky, dot, solveWith, withDiagonalAdded } from '../statistics/matrix.ts';
import { outerProduct, plus } from '../statistics/maximise.ts';
import type { CodedMove, CodedTrial } from './moves.ts';
import type { SkillModel, SkillScale } from './results.ts';

interface Skill {
  skill: number;
  se: number;
}

/** The standard set is every position of this puzzle, met without a last move to go by. */
const STANDARD_GOAL = 'CCCC';

const DIFFICULTY_TERMS = ['closer', 'log_distance', 'subgoal_depth', 'largest_misplaced'];
/** Larger positions than the standard ones have further weights, so that they cannot tilt its scale. */
export const SKILL_TERMS = [
  ...DIFFICULTY_TERMS,
  ...DIFFICULTY_TERMS.map((term) => `${term}_if_larger`),
  'same_disk',
  'undo',
];

/** Each of `DIFFICULTY_TERMS`, about a middling position, and again for a larger position. */
function difficultyOf(distance: number, depth: number, largestMisplaced: number): number[] {
  const terms = [1, Math.log(distance / 8), depth - 2, largestMisplaced - 3];
  const isLarger = largestMisplaced > STANDARD_GOAL.length;
  return [...terms, ...terms.map((term) => (isLarger ? term : 0))];
}

/** The legal moves at a position, as this model sees them. */
interface Kind {
  /** Each one's values of `SKILL_TERMS`, less those of the first, which is the move made. */
  rivals: Choice['rivals'];
  closer: readonly boolean[];
}

/** `reluctances` are each move's values of `same_disk` and `undo`. */
function kindOf(difficulty: number[], closer: readonly boolean[], reluctances: number[][]): Kind {
  const options = reluctances.map((own, option) => [
    ...difficulty.map((value) => (closer[option] ? value : 0)),
    ...own,
  ]);
  return { closer, rivals: choiceOf(options, 0).rivals };
}

const STANDARD_SET = allStates(STANDARD_GOAL.length)
  .filter((state) => state !== STANDARD_GOAL)
  .map((state) => {
    const { distance, subgoals, options } = positionOf(state, STANDARD_GOAL);
    return kindOf(
      difficultyOf(distance, subgoals?.length ?? 0, subgoals?.[0]?.disk ?? 0),
      options.map(({ progress }) => progress === 'closer'),
      options.map(() => [0, 0]),
    );
  });

const knownKinds = boundedMemo<Kind>(50_000);
const kindsOfMoves = new WeakMap<CodedMove, Kind>();

function kindOfMove(move: CodedMove): Kind {
  const known = kindsOfMoves.get(move);
  if (known) return known;
  const { movesTo, depth, largestMisplaced, alternatives } = move;
  const reluctances = alternatives.features.map((values) => values.slice(0, 2));
  const key = [movesTo.goal, depth, largestMisplaced, alternatives.closer, reluctances].join();
  const kind = knownKinds(key, () =>
    kindOf(difficultyOf(movesTo.goal, depth, largestMisplaced), alternatives.closer, reluctances),
  );
  kindsOfMoves.set(move, kind);
  return kind;
}

function countsOf(trials: readonly CodedTrial[]): Map<Kind, number> {
  const counts = new Map<Kind, number>();
  for (const { moves } of trials) {
    for (const move of moves) {
      const kind = kindOfMove(move);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
  }
  return counts;
}

/** The odds that the group's average player makes a closer move. A pull adds to their log. */
function easeOf({ closer, rivals }: Kind, weights: Float64Array): number {
  let alike = 1;
  let unlike = 0;
  rivals.forEach((rival, at) => {
    if (closer[at + 1] === closer[0]) alike += oddsOf(rival, weights);
    else unlike += oddsOf(rival, weights);
  });
  return closer[0] ? alike / unlike : unlike / alike;
}

/** The slope and the curvature of the log likelihood of some trials, at any pull. */
function slopeIn(
  trials: readonly CodedTrial[],
  weights: Float64Array,
): (pull: number) => { slope: number; curvature: number } {
  const kinds = Array.from(countsOf(trials), ([kind, count]) => ({
    count,
    right: Number(kind.closer[0]),
    ease: easeOf(kind, weights),
  }));
  return (pull) => {
    const boost = Math.exp(pull);
    const sum = { slope: 0, curvature: 0 };
    for (const { count, right, ease } of kinds) {
      const chance = 1 - 1 / (1 + ease * boost);
      sum.slope += count * (right - chance);
      sum.curvature += count * chance * (1 - chance);
    }
    return sum;
  };
}

/** The skill of someone with this pull, and what an error in the pull comes to in skill. */
function onStandardSet(pull: number, error: number, weights: Float64Array): Skill {
  const eases = STANDARD_SET.map((kind) => easeOf(kind, weights));
  const skillAt = (own: number): number => {
    const boost = Math.exp(own);
    const errors = total(eases, (ease) => 1 / (1 + ease * boost));
    return Math.log((eases.length - errors) / errors);
  };
  return { skill: skillAt(pull), se: (skillAt(pull + error) - skillAt(pull - error)) / 2 };
}

const MAX_STEPS = 100;
const TOLERANCE = 0.01;

/** Newton's method overshoots where the likelihood is flat, as a faultless player's is. */
const bounded = (step: number): number => Math.max(-1, Math.min(1, step));

export function skillOf(trials: readonly CodedTrial[], model: SkillModel): Skill {
  const { spread, dispersion } = model;
  const weights = new Float64Array(model.weights);
  const slopeAt = slopeIn(trials, weights);
  for (let pull = 0, steps = 1; ; steps++) {
    const { slope, curvature } = slopeAt(pull);
    const precision = curvature / dispersion + spread ** -2;
    const step = (slope / dispersion - pull / spread ** 2) / precision;
    pull += bounded(step);
    if (Math.abs(step) < TOLERANCE || steps === MAX_STEPS)
      return onStandardSet(pull, precision ** -0.5, weights);
  }
}

const PRIOR = zeroMeanPrior(SKILL_TERMS.length, 5);
/** People's SD in their pull has a prior of this size, which counts as much as one person. */
const USUAL_SPREAD = 0.5;

const choicesOf = (trials: readonly CodedTrial[]): Choice[] =>
  Array.from(countsOf(trials), ([{ rivals }, count]) => ({ rivals, count }));

interface Member {
  trials: readonly CodedTrial[];
  choices: Choice[];
  pull: number;
}

/**
 * One Newton step in the shared weights and everyone's pull together, and a new SD of the pulls.
 * Each pull is eliminated from the equations first, so that the work is linear in the people.
 */
function improved(members: readonly Member[], model: SkillModel): SkillModel {
  const { spread, dispersion } = model;
  const weights = new Float64Array(model.weights);
  const size = weights.length;
  let gradient: Float64Array = weights.map((weight, at) => -weight * (PRIOR.precision[at] ?? 0));
  let precision = withDiagonalAdded(new Float64Array(size * size), PRIOR.precision);
  const terms = members.map((member) => {
    const own = surfaceAt(member.choices, weights.with(0, (weights[0] ?? 0) + member.pull));
    const coupling = weights.map((_, row) => (own.information[row * size] ?? 0) / dispersion);
    const slope = (own.gradient[0] ?? 0) / dispersion - member.pull / spread ** 2;
    const curvature = (coupling[0] ?? 0) + spread ** -2;
    gradient = plus(plus(gradient, 1 / dispersion, own.gradient), -slope / curvature, coupling);
    precision = plus(precision, 1 / dispersion, own.information);
    precision = plus(precision, -1 / curvature, outerProduct(coupling));
    return { member, slope, curvature, coupling };
  });

  const full = solveWith(cholesky(precision) ?? new Float64Array(), gradient);
  const step = full.map((change) => change / Math.max(1, ...full.map(Math.abs)));
  for (const { member, slope, curvature, coupling } of terms)
    member.pull += bounded((slope - dot(coupling, step)) / curvature);
  // MacKay's update: the squared pulls, over the number of them that the data determine.
  const squares = total(members, ({ pull }) => pull ** 2);
  const determined = total(terms, ({ curvature }) => 1 - 1 / (curvature * spread ** 2));
  return {
    weights: [...plus(weights, 1, step)],
    spread: Math.sqrt((squares + USUAL_SPREAD ** 2) / (determined + 1)),
    dispersion,
  };
}

function converged(members: readonly Member[], start: SkillModel): SkillModel {
  let model = start;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const before = [...model.weights, model.spread];
    model = improved(members, model);
    const after = [...model.weights, model.spread];
    if (after.every((value, at) => Math.abs(value - (before[at] ?? 0)) < TOLERANCE)) break;
  }
  return model;
}

/** How many times more a person's trials vary than they would if moves were independent. */
function dispersionOf(members: readonly Member[], model: SkillModel): number {
  const weights = new Float64Array(model.weights);
  let [observed, expected] = [0, 0];
  for (const { trials, pull } of members) {
    const own = trials.map((trial) => slopeIn([trial], weights)(pull));
    const wholeSlope = total(own, ({ slope }) => slope);
    const whole = total(own, ({ curvature }) => curvature);
    for (const { slope, curvature } of own) {
      const part = curvature / whole;
      observed += (slope - part * wholeSlope) ** 2;
      expected += whole * part * (1 - part);
    }
  }
  return expected > 1 ? Math.max(1, observed / expected) : 1;
}

export function fitSkill(people: readonly (readonly CodedTrial[])[]): SkillScale {
  const members = people.map((trials) => ({
    trials,
    choices: choicesOf(trials),
    pull: 0,
  }));
  const pooled = fitChoices(choicesOf(people.flat()), PRIOR);
  const start = { weights: [...pooled.weights], spread: USUAL_SPREAD, dispersion: 1 };
  const independent = converged(members, start);
  const dispersion = dispersionOf(members, independent);
  const model = converged(members, { ...independent, dispersion });
  const { skill, se } = onStandardSet(0, model.spread, new Float64Array(model.weights));
  return { ...model, mean: skill, sd: se };
}
