// The moves to predict. They are stored compactly, and unpacked one participant at a time.
import { positionOf, type Option } from '../../core/puzzle/position.ts';
import type { State } from '../../core/puzzle/state.ts';
import { uninterruptedLatency } from '../measures/measures.ts';
import type { ScoredTrial } from '../scoring/score.ts';
import { choiceOf, type Choice } from '../statistics/choice-model.ts';
import { fittedMoves } from '../strategies/strategies.ts';
import { chanceOfPlanning, closer, CONTEXT_FEATURES, type MoveContext } from './features.ts';

/** A three-peg trial's legal moves, small enough to keep a million of them. */
export interface PlayedTrial {
  trial: number;
  start: State;
  goal: State;
  /** Each move, as an index into its position's options. */
  chosen: Uint8Array;
  /** Zero where the latency is not known. */
  latencies: Float32Array;
  /** The indices of moves that are only the past of later ones, and are not predicted. */
  unfitted: number[];
}

export function playedTrial(scored: ScoredTrial): PlayedTrial {
  const { trial, start, goal } = scored.row;
  const fitted = new Set(fittedMoves(scored));
  const legal = scored.moves.filter((move) => move.legal);
  const moves = legal.slice(0, legal.findLastIndex((move) => fitted.has(move)) + 1);
  return {
    trial,
    start,
    goal,
    chosen: Uint8Array.from(moves, ({ state_before, state_after }) =>
      positionOf(state_before, goal).options.findIndex(({ state }) => state === state_after),
    ),
    latencies: Float32Array.from(moves, (move) => uninterruptedLatency(move) ?? 0),
    unfitted: moves.flatMap((move, index) => (fitted.has(move) ? [] : index)),
  };
}

/** A move that was made, with the features that need no memory of other trials. */
export interface Observation {
  trial: number;
  context: MoveContext;
  made: Option;
  /** Zero if not known. */
  latency: number;
  /** The move against its alternatives, on `CONTEXT_FEATURES`. */
  choice: Choice;
  /** Keys of the two kinds of situation in which a move can become a habit. */
  subproblem: string;
  handPosition: string;
}

/** Quick, automatic sequences involve only the few smallest disks. */
const DISKS_AT_HAND = 3;

const FEATURES = Object.values(CONTEXT_FEATURES);

function subproblemOf({ position, chain: [largest] }: MoveContext): string {
  return `${position.state.slice(-(largest?.disk ?? 0))}>${largest?.to}`;
}

function handPositionOf({ position, last }: MoveContext): string {
  return `${position.state.slice(-DISKS_AT_HAND)} ${last?.disk}${last?.from}${last?.to}`;
}

export function observationsOf({
  trial,
  start,
  goal,
  chosen,
  latencies,
  unfitted,
}: PlayedTrial): Observation[] {
  const observations: Observation[] = [];
  for (const [index, optionIndex] of chosen.entries()) {
    const previous = observations.at(-1);
    const position = positionOf(previous?.made.state ?? start, goal);
    const made = position.options[optionIndex];
    if (!made) throw new RangeError(`${position.state} has no move number ${optionIndex}.`);
    const context: MoveContext = {
      position,
      goal,
      chain: position.subgoals ?? [],
      last: previous?.made,
      earlier: observations.at(-2)?.context.position.state,
      run: previous && closer(previous.made) ? previous.context.run + 1 : 0,
      planning: chanceOfPlanning(position.subgoals ?? [], previous),
    };
    const options = position.options.map((option) =>
      FEATURES.map((feature) => Number(feature.of(option, context))),
    );
    observations.push({
      trial,
      context,
      made,
      latency: latencies[index] ?? 0,
      choice: choiceOf(options, optionIndex),
      subproblem: subproblemOf(context),
      handPosition: handPositionOf(context),
    });
  }
  return observations.filter((_, index) => !unfitted.includes(index));
}
