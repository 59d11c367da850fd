// What a profile keeps of each move. Moves that are alike share one object, so a million are cheap.
import { boundedMemo } from '../../core/memo.ts';
import { levelsOf, type Labelled } from '../measures/factors.ts';
import { uninterruptedLatency } from '../measures/measures.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { choiceOf, type Choice } from '../statistics/choice-model.ts';
import { total } from '../statistics/descriptive.ts';
import {
  decisionsOf,
  fittedMoves,
  includes,
  movesToPlace,
  type Decision,
  type OptionSet,
} from '../strategies/strategies.ts';

/** What may draw a searching player to a move. The first two are reluctances, so they count -1. */
export const SEARCH_FEATURES = ['same_disk', 'undo', 'move_pattern', 'hill_climbing'] as const;
export type SearchFeature = (typeof SEARCH_FEATURES)[number];

/** The legal moves that a player had. The one made comes first. */
export interface Alternatives {
  /** Whether each is closer to the goal. */
  closer: boolean[];
  /** The chance of the move made, to someone who picks among the closer ones. */
  faultless: number;
  /** Each move's values of `SEARCH_FEATURES`. */
  features: number[][];
  /** The same, in the form that a choice model takes. */
  rivals: Choice['rivals'];
}

/** How a move follows the one before. After `nothing`, its mode is always drawn afresh. */
export type Follows = 'nothing' | 'move' | 'subgoal';

/** What a plan is for: to put the largest misplaced disk on its goal peg, or to solve the problem. */
export const TARGETS = ['subgoal', 'goal'] as const;
export type Target = (typeof TARGETS)[number];

export interface CodedMove {
  alternatives: Alternatives;
  follows: Follows;
  /** From the position before the move, as are the next two. */
  movesTo: Record<Target, number>;
  largestMisplaced: number;
  depth: number;
  disk: number;
}

export interface CodedTrial {
  /** Those that are fitted. */
  moves: CodedMove[];
  /** Each of those moves' number in the moves table. */
  numbers: number[];
  /** Zero where it is not known, or covers only the time since an illegal move. */
  latencies: number[];
}

const knownAlternatives = boundedMemo<Alternatives>(5000);
const knownMoves = boundedMemo<CodedMove>(50_000);
const knownCodings = new WeakMap<Decision, Partial<Record<Follows, CodedMove>>>();

function alternativesOf({ options, chosen, sameDisk, undo, allowed }: Decision): Alternatives {
  const order = Array.from({ length: options }, (_, offset) => (chosen + offset) % options);
  const closer = order.map((option) => includes(allowed.optimal, option));
  const features = order.map((option) => {
    const valueIn = (set: OptionSet, value: number): number => (includes(set, option) ? value : 0);
    return [
      valueIn(sameDisk, -1),
      valueIn(undo, -1),
      valueIn(allowed['move-pattern'], 1),
      valueIn(allowed['hill-climbing'], 1),
    ];
  });
  return {
    closer,
    faultless: closer[0] ? 1 / closer.filter(Boolean).length : 0,
    features,
    rivals: choiceOf(features, 0).rivals,
  };
}

/** Equal for decisions with the same alternatives: five bits for each option, in their order. */
function alternativesKey({ options, chosen, sameDisk, undo, allowed }: Decision): number {
  const sets = [allowed.optimal, sameDisk, undo, allowed['move-pattern'], allowed['hill-climbing']];
  let key = 1;
  for (let offset = 0; offset < options; offset++) {
    for (const set of sets) key = 2 * key + Number(includes(set, (chosen + offset) % options));
  }
  return key;
}

const largestMisplacedAt = ({ chain }: Decision): number => chain[0]?.disk ?? 0;

function codedMove(decision: Decision, follows: Follows): CodedMove {
  const { disk, distance, chain } = decision;
  const key = alternativesKey(decision);
  const toPlace = movesToPlace(chain);
  const largestMisplaced = largestMisplacedAt(decision);
  return knownMoves(`${key} ${follows} ${toPlace} ${largestMisplaced} ${distance} ${disk}`, () => ({
    alternatives: knownAlternatives(String(key), () => alternativesOf(decision)),
    follows,
    movesTo: { subgoal: toPlace, goal: distance },
    largestMisplaced,
    depth: chain.length,
    disk,
  }));
}

export function codeTrial(trial: ScoredTrial): CodedTrial {
  const fitted = fittedMoves(trial);
  const moves = decisionsOf(trial).map((decision, at, decisions) => {
    const previous = decisions[at - 1];
    let follows: Follows = 'nothing';
    if (previous && fitted[at - 1]?.state_after === fitted[at]?.state_before)
      follows = largestMisplacedAt(decision) < largestMisplacedAt(previous) ? 'subgoal' : 'move';
    let codings = knownCodings.get(decision);
    if (!codings) knownCodings.set(decision, (codings = {}));
    return (codings[follows] ??= codedMove(decision, follows));
  });
  return {
    moves,
    numbers: fitted.map(({ move }) => move),
    latencies: fitted.map((move) =>
      trial.moves[move.move - 2]?.legal === false ? 0 : (uninterruptedLatency(move) ?? 0),
    ),
  };
}

export const movesIn = (trials: readonly CodedTrial[]): number =>
  total(trials, ({ moves }) => moves.length);

/** A coded trial, with whose it is and where it stands in the design. */
export interface StudyTrial extends CodedTrial, Labelled {
  session: string | null;
  session_label: string | null;
  trial: number;
  pegs: number;
  /** The numbers of its legal moves that are not fitted. */
  unfitted: number[];
}

export function studyTrialsOf(scored: ScoredSession): StudyTrial[] {
  const { session, session_label = null, participant } = scored;
  return scored.trials.map((one) => {
    const coded = codeTrial(one);
    const fitted = new Set(coded.numbers);
    return {
      ...coded,
      session,
      session_label,
      participant,
      levels: levelsOf(scored, one),
      trial: one.row.trial,
      pegs: one.row.pegs,
      unfitted: one.moves
        .filter(({ legal, move }) => legal && !fitted.has(move))
        .map(({ move }) => move),
    };
  });
}
