// Skill is a person's own weight on "closer" in a choice model whose other weights, shared by the
// group, carry the difficulty of each position. So it does not depend on the problems that they got.
import { rollup } from 'd3-array';
import { choiceOf, surfaceAt, type Choice, type Surface } from '../statistics/choice-model.ts';
import { total } from '../statistics/descriptive.ts';
import { cholesky, dot, solveWith, withDiagonalAdded } from '../statistics/matrix.ts';
import { outerProduct, plus } from '../statistics/maximise.ts';
import type { CodedMove, CodedTrial } from './moves.ts';
import type { SkillScale } from './results.ts';

export const SKILL_TERMS = [
  'closer',
  'closer_by_log_distance',
  'closer_by_subgoal_depth',
  'closer_by_largest_misplaced',
  'same_disk',
  'undo',
] as const;

/** The position at which skill is stated. It is fixed, so that it is the same in every sample. */
const REFERENCE = { distance: 8, depth: 2, largestMisplaced: 3 };
const PRIOR_SD = 5;
/** People's SD in skill has a prior of this size, which counts as much as one person. */
const USUAL_SD = 0.5;
const MAX_STEPS = 100;
const TOLERANCE = 1e-4;

const knownRivals = new WeakMap<CodedMove, Choice['rivals']>();

function rivalsOf(move: CodedMove): Choice['rivals'] {
  const known = knownRivals.get(move);
  if (known) return known;
  const difficulty = [
    1,
    Math.log(move.distance / REFERENCE.distance),
    move.depth - REFERENCE.depth,
    move.largestMisplaced - REFERENCE.largestMisplaced,
  ];
  const { closer, features } = move.alternatives;
  const options = features.map(([sameDisk = 0, undo = 0], option) => [
    ...difficulty.map((value) => (closer[option] ? value : 0)),
    sameDisk,
    undo,
  ]);
  const { rivals } = choiceOf(options, 0);
  knownRivals.set(move, rivals);
  return rivals;
}

function choicesOf(trials: readonly CodedTrial[]): Choice[] {
  const counts = rollup(
    trials.flatMap(({ moves }) => moves),
    (same) => same.length,
    (move) => move,
  );
  return Array.from(counts, ([move, count]) => ({ rivals: rivalsOf(move), count }));
}

/** The likelihood near a skill, flattened by the dispersion. */
function surfaceFor(choices: readonly Choice[], skill: number, scale: SkillScale): Surface {
  const surface = surfaceAt(choices, Float64Array.from(scale.weights).with(0, skill));
  const flattened = (values: Float64Array): Float64Array =>
    values.map((value) => value / scale.dispersion);
  return {
    ...surface,
    gradient: flattened(surface.gradient),
    information: flattened(surface.information),
  };
}

/** The slope and the curvature of a person's log posterior in their skill. */
function ownSlope(surface: Surface, skill: number, { weights, sd }: SkillScale): [number, number] {
  const slope = (surface.gradient[0] ?? 0) - (skill - (weights[0] ?? 0)) / sd ** 2;
  return [slope, (surface.information[0] ?? 0) + 1 / sd ** 2];
}

/** Newton's method overshoots where the likelihood is flat, as a faultless player's is. */
const bounded = (step: number): number => Math.max(-1, Math.min(1, step));

export function skillOf(
  trials: readonly CodedTrial[],
  scale: SkillScale,
): { skill: number; se: number } {
  const choices = choicesOf(trials);
  let skill = scale.weights[0] ?? 0;
  for (let steps = 1; ; steps++) {
    const [slope, curvature] = ownSlope(surfaceFor(choices, skill, scale), skill, scale);
    skill += bounded(slope / curvature);
    if (Math.abs(slope / curvature) < TOLERANCE || steps === MAX_STEPS)
      return { skill, se: curvature ** -0.5 };
  }
}

interface Member {
  trials: readonly CodedTrial[];
  choices: Choice[];
  skill: number;
}

/**
 * One Newton step in the shared weights and everyone's skill together, and a new SD of the skills.
 * Each skill is eliminated from the equations first, so that the work is linear in the people.
 */
function improved(members: readonly Member[], scale: SkillScale): SkillScale {
  const weights = Float64Array.from(scale.weights);
  const size = weights.length;
  let gradient: Float64Array = weights.map((weight) => -weight / PRIOR_SD ** 2);
  let precision = withDiagonalAdded(
    new Float64Array(size * size),
    weights.map(() => PRIOR_SD ** -2),
  );
  const terms = members.map((member) => {
    const surface = surfaceFor(member.choices, member.skill, scale);
    const [slope, curvature] = ownSlope(surface, member.skill, scale);
    const coupling = weights.map((_, row) => surface.information[row * size] ?? 0);
    gradient = plus(plus(gradient, 1, surface.gradient), -slope / curvature, coupling);
    precision = plus(
      plus(precision, 1, surface.information),
      -1 / curvature,
      outerProduct(coupling),
    );
    return { member, slope, curvature, coupling };
  });

  const step = solveWith(cholesky(precision) ?? new Float64Array(), gradient).map(bounded);
  const next = plus(weights, 1, step);
  for (const { member, slope, curvature, coupling } of terms)
    member.skill += (step[0] ?? 0) + bounded((slope - dot(coupling, step)) / curvature);
  // MacKay's update: the squared deviations, over the number of skills that the data determine.
  const squares = total(members, ({ skill }) => (skill - (next[0] ?? 0)) ** 2);
  const determined = total(terms, ({ curvature }) => 1 - 1 / (curvature * scale.sd ** 2));
  const sd = Math.sqrt((squares + USUAL_SD ** 2) / (determined + 1));
  return { ...scale, weights: [...next], sd };
}

function converged(members: readonly Member[], start: SkillScale): SkillScale {
  let scale = start;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const before = [...scale.weights, scale.sd];
    scale = improved(members, scale);
    const after = [...scale.weights, scale.sd];
    if (after.every((value, at) => Math.abs(value - (before[at] ?? 0)) < 10 * TOLERANCE)) break;
  }
  return scale;
}

/** How many times more a person's trials vary than they would if moves were independent. */
function dispersionOf(members: readonly Member[], scale: SkillScale): number {
  let [observed, expected] = [0, 0];
  for (const { trials, skill } of members) {
    const surfaces = trials.map((trial) => surfaceFor(choicesOf([trial]), skill, scale));
    const slope = total(surfaces, ({ gradient }) => gradient[0] ?? 0);
    const whole = total(surfaces, ({ information }) => information[0] ?? 0);
    for (const { gradient, information } of surfaces) {
      const part = (information[0] ?? 0) / whole;
      observed += ((gradient[0] ?? 0) - part * slope) ** 2;
      expected += whole * part * (1 - part);
    }
  }
  return expected > 1 ? Math.max(1, observed / expected) : 1;
}

export function fitSkill(people: readonly (readonly CodedTrial[])[]): SkillScale {
  const members = people.map((trials) => ({ trials, choices: choicesOf(trials), skill: 0 }));
  const start = { weights: SKILL_TERMS.map(() => 0), sd: USUAL_SD, dispersion: 1 };
  const independent = converged(members, start);
  return converged(members, { ...independent, dispersion: dispersionOf(members, independent) });
}
