// Picks problems by seeded search. Small spaces are searched whole, so "none" is a proof; large
// ones only up to a budget, and the error says which of the two it was.
import { InputError } from '../errors.ts';
import { minimumMoves } from '../puzzle/distance.ts';
import { checkDisks, checkPegs, parseState, problemLabel, shapeOf } from '../puzzle/problem.ts';
import { isTower, pegAt, pegNames, tower, type Problem, type State } from '../puzzle/state.ts';
import { structureOf, type Structure } from '../puzzle/structure.ts';
import { seededRandom, shuffled, type Random } from '../random.ts';

export interface GenerateRequest {
  disks: number;
  pegs?: number;
  /** Problems in each form. */
  count?: number;
  /** Parallel forms, matched problem by problem on every measure of `Structure`. */
  forms?: number;
  /** Form 1 is then what the request gives without `forms`, and the others are matched to it. */
  keep_first?: boolean;
  seed?: number;
  start?: string;
  min_moves?: number;
  max_moves?: number;
  ending?: Structure['ending'];
  /** Exactly this many counterintuitive moves are required. */
  counterintuitive?: number;
  separates?: boolean;
}

export type GeneratedProblem = Problem & Structure;

/** In states looked at. A count, not a time, so that every machine gives the same answer. */
const SEARCH_BUDGET = 3_000_000;

/** Every state once, in a seeded order, without keeping them all in memory. */
function* statesInSeededOrder(disks: number, pegs: number, random: Random): Generator<State> {
  const size = pegs ** disks;
  const first = Math.floor(random() * size);
  // One more than a multiple of `pegs` shares no factor with `size`, so the walk misses nothing.
  const stride = Math.floor((random() * size) / pegs) * pegs + 1;
  for (let step = 0; step < size; step++) {
    const digits = ((first + step * stride) % size).toString(pegs).padStart(disks, '0');
    yield digits.replace(/\d/g, (digit) => pegAt(Number(digit)));
  }
}

function* goalsFor(
  { disks, ending }: GenerateRequest,
  pegs: number,
  random: Random,
): Generator<State> {
  if (ending === 'tower') {
    yield* shuffled(pegNames(pegs), random).map((peg) => tower(disks, peg));
    return;
  }
  for (const goal of statesInSeededOrder(disks, pegs, random)) {
    if (ending === undefined || !isTower(goal)) yield goal;
  }
}

/** One problem from each goal in turn, so that a set is varied. Stops when `budget` is spent. */
function* candidates(
  request: GenerateRequest,
  pegs: number,
  budget: { left: number },
): Generator<GeneratedProblem> {
  const { disks, min_moves = 1, max_moves = Infinity, counterintuitive, separates } = request;
  const random = seededRandom(request.seed ?? 1);
  const fixedStart =
    request.start === undefined ? null : [parseState(request.start, pegs, 'start')];
  if (fixedStart?.some((start) => start.length !== disks)) {
    throw new InputError(`The start ${request.start} does not have ${disks} disks.`);
  }

  function* problemsEndingAt(goal: State): Generator<GeneratedProblem> {
    // More than three pegs need a search from the goal first.
    if (pegs > 3) budget.left -= pegs ** disks / 20;
    for (const start of fixedStart ?? statesInSeededOrder(disks, pegs, random)) {
      if (--budget.left < 0) return;
      const problem = { start, goal, pegs };
      const minimum = minimumMoves(problem);
      if (minimum < Math.max(min_moves, 1) || minimum > max_moves) continue;
      // With more pegs, the shortest paths fan out over many more states.
      budget.left -= minimum * (pegs - 2) ** (disks / 2);
      const structure = structureOf(problem);
      const isWanted =
        (counterintuitive === undefined ||
          counterintuitive === structure.counterintuitive_required) &&
        (separates === undefined || separates === structure.separates);
      if (isWanted) yield { ...problem, ...structure };
    }
  }

  const sources: Generator<GeneratedProblem>[] = [];
  function* drawFrom(source: Generator<GeneratedProblem>): Generator<GeneratedProblem> {
    const drawn = source.next();
    if (drawn.done) return;
    sources.push(source);
    yield drawn.value;
  }
  for (const goal of goalsFor(request, pegs, random)) {
    if (budget.left < 0) return;
    yield* drawFrom(problemsEndingAt(goal));
  }
  // `sources` grows as it is walked: each goal that gave a problem queues up again.
  for (const source of sources) yield* drawFrom(source);
}

/** A problem that is an earlier one with its pegs renamed comes only when no other is left. */
function* newShapesFirst(
  problems: Iterable<GeneratedProblem>,
  earlier: readonly Problem[] = [],
): Generator<GeneratedProblem> {
  const shapes = new Set(earlier.map(shapeOf));
  const renamed: GeneratedProblem[] = [];
  for (const problem of problems) {
    const shape = shapeOf(problem);
    if (shapes.has(shape)) renamed.push(problem);
    else yield problem;
    shapes.add(shape);
  }
  yield* renamed;
}

function checkRequest(
  { disks, separates, ending, min_moves = 1, max_moves = Infinity }: GenerateRequest,
  pegs: number,
): void {
  checkPegs(pegs);
  checkDisks(disks, pegs);
  const refuse = (why: string): never => {
    throw new InputError(`No problem satisfies this request: ${why}.`);
  };
  if (separates !== undefined && pegs > 3) refuse('subgoaling is defined for three pegs only');
  if (separates === true && ending === 'tower')
    refuse('toward a tower, subgoaling is always optimal');
  if (min_moves > max_moves)
    refuse(`the least length, ${min_moves}, is above the greatest, ${max_moves}`);
  if (min_moves >= 2 ** disks)
    refuse(`${disks} disks never need more than ${2 ** disks - 1} moves`);
}

/** Equal for problems that may stand for each other in parallel forms. */
function likenessOf({ start, goal: _goal, pegs, ...structure }: GeneratedProblem): string {
  return [start.length, pegs, ...Object.values(structure)].join();
}

const scopeOf = (budget: { left: number }): string =>
  budget.left < 0 ? ' in the part of this large space that was searched' : '';

/**
 * The given problems as form 1, then forms matched to them in the same order. Asking for more forms
 * later leaves the earlier ones as they were.
 */
export function formsMatchedTo(
  problems: readonly Problem[],
  { forms = 2, seed, start }: Pick<GenerateRequest, 'forms' | 'seed' | 'start'>,
): GeneratedProblem[][] {
  const given = problems.map((one) => ({
    start: one.start,
    goal: one.goal,
    pegs: one.pegs,
    ...structureOf(one),
  }));
  const budget = { left: SEARCH_BUDGET };

  function* matchesOf(model: GeneratedProblem): Generator<GeneratedProblem> {
    const { pegs, optimal_moves: moves, ending } = model;
    const request = {
      disks: model.start.length,
      seed,
      start,
      ending,
      min_moves: moves,
      max_moves: moves,
    };
    for (const problem of candidates(request, pegs, budget)) {
      const isGiven = given.some((one) => problemLabel(one) === problemLabel(problem));
      if (!isGiven && likenessOf(problem) === likenessOf(model)) yield problem;
    }
  }

  const searches = new Map<string, Generator<GeneratedProblem>>();
  function nextMatch(model: GeneratedProblem, form: number): GeneratedProblem {
    const search = searches.get(likenessOf(model)) ?? newShapesFirst(matchesOf(model), given);
    searches.set(likenessOf(model), search);
    const match = search.next();
    if (!match.done) return match.value;
    throw new InputError(
      `No match for ${problemLabel(model)} is left for form ${form}${scopeOf(budget)}. Ask for fewer forms.`,
    );
  }

  return Array.from({ length: forms }, (_, index) =>
    index === 0 ? given : given.map((model) => nextMatch(model, index + 1)),
  );
}

/** Returns one list a form, each from the shortest problem to the longest. No problem repeats. */
export function generateProblems(request: GenerateRequest): GeneratedProblem[][] {
  const { pegs = 3, count = 1, forms = 1 } = request;
  if (request.keep_first && forms > 1)
    return formsMatchedTo(generateProblems({ ...request, forms: 1 }).flat(), request);
  checkRequest(request, pegs);
  const budget = { left: SEARCH_BUDGET };
  const unmatched = new Map<string, GeneratedProblem[]>();
  const matched: GeneratedProblem[][] = [];

  for (const problem of newShapesFirst(candidates(request, pegs, budget))) {
    const likeness = likenessOf(problem);
    const alike = [...(unmatched.get(likeness) ?? []), problem];
    unmatched.set(likeness, alike.length < forms ? alike : []);
    if (alike.length === forms) matched.push(alike);
    if (matched.length < count) continue;
    return Array.from({ length: forms }, (_, form) =>
      matched.flatMap((set) => set[form] ?? []).sort((a, b) => a.optimal_moves - b.optimal_moves),
    );
  }

  const noun = forms > 1 ? `set of ${forms} matched problems` : 'problem';
  const found =
    matched.length === 0
      ? `No ${noun} satisfies this request`
      : `This request can be met only ${matched.length} times, not ${count}`;
  throw new InputError(`${found}${scopeOf(budget)}. Loosen it, or change the number of disks.`);
}
