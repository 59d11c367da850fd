// One session's problems in one block: drawn from a pool, shuffled, repeated, or laid out for a
// staircase. The block's rules may leave some unplayed, so this lists all that could be needed.
import { group, sort } from 'd3-array';
import { problemLabel } from '../puzzle/problem.ts';
import { shuffled, type Random } from '../random.ts';
import { reachableLevels, type Staircase } from './staircase.ts';
import type { Block, StudyProblem } from './study.ts';

/** A person plays one problem of each item. Only a staircase has more than one to choose from. */
export interface Item {
  round: number | null;
  choices: StudyProblem[];
}

/** The labels of the problems that the session's samples have taken so far. */
type Drawn = Set<string>;

/** In the pool's order. Problems that an earlier block or round drew are taken last. */
function sampleOf(
  pool: StudyProblem[],
  size: number,
  random: Random,
  drawn: Drawn,
): StudyProblem[] {
  const newFirst = sort(shuffled(pool, random), (each) => Number(drawn.has(problemLabel(each))));
  const chosen = new Set(newFirst.slice(0, size));
  for (const problem of chosen) drawn.add(problemLabel(problem));
  return pool.filter((problem) => chosen.has(problem));
}

/**
 * Each step that can come to a level gets that level's next problem. Once those run out, a step
 * lists them all, so that the procedure can pick one that the person has not met.
 */
function staircaseItems(staircase: Staircase, pool: StudyProblem[]): Item[] {
  const byLevel = group(pool, ({ optimal_moves }) => optimal_moves);
  const unlisted = new Map(Array.from(byLevel, ([level, problems]) => [level, [...problems]]));
  return reachableLevels(staircase).map((levels) => ({
    round: null,
    choices: levels.flatMap((level) => unlisted.get(level)?.shift() ?? byLevel.get(level) ?? []),
  }));
}

/** It calls `random` only for what the block asks for, so a seed's orders never change. */
export function itemsOf(block: Block, random: Random, drawn: Drawn = new Set()): Item[] {
  const { problems, sample, order, staircase, repeat } = block;
  function draw(): StudyProblem[] {
    const own = sample === null ? problems : sampleOf(problems, sample, random, drawn);
    return order === 'shuffled' ? shuffled(own, random) : own;
  }

  if (staircase) return staircaseItems(staircase, draw());
  const rounds = repeat ? Array.from({ length: repeat.max_rounds }, (_, at) => at + 1) : [null];
  return rounds.flatMap((round) => draw().map((problem) => ({ round, choices: [problem] })));
}
