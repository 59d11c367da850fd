// Which trials a person gets: the pass rules and stopping rules of the clinical literature, blocks
// that repeat until a criterion, and staircases. The plan lists every trial that could be needed.
import { groups, least } from 'd3-array';
import { startOf, stateAfter, type Staircase } from '../study/staircase.ts';
import type { FrozenPlan, PlannedBlock, PlannedTrial } from '../study/study.ts';
import type { Verdict } from '../trial-log.ts';
import type { ReplayedTrial } from '../trial/replay.ts';
import { passes } from '../trial/rules.ts';

export type TrialResult = Pick<
  ReplayedTrial,
  'trial' | 'state' | 'legalMoves' | 'hints' | 'closed' | 'end'
>;
type Results = ReadonlyMap<number, TrialResult>;

export interface TrialStep {
  kind: 'trial';
  planned: PlannedTrial;
  /** Null until the trial has begun. */
  result: TrialResult | null;
  /** Set on the attempt that decides whether its problem is passed. */
  verdict: 'passed' | 'failed' | null;
  required: true;
  done: boolean;
}

/** The attempts at one problem, up to the one that decides it or is still to be played. */
function attemptSteps(attempts: readonly PlannedTrial[], results: Results): TrialStep[] {
  const steps: TrialStep[] = [];
  let passesInARow = 0;
  for (const planned of attempts) {
    const result = results.get(planned.trial) ?? null;
    const done = result?.closed === true;
    const step: TrialStep = { kind: 'trial', planned, result, verdict: null, required: true, done };
    steps.push(step);
    if (!done) break;

    passesInARow = passes(planned, result) ? passesInARow + 1 : 0;
    const passed = passesInARow === planned.pass_streak;
    const canStillPass = passesInARow + planned.attempts - planned.attempt >= planned.pass_streak;
    if (!passed && canStillPass) continue;
    step.verdict = passed ? 'passed' : 'failed';
    break;
  }
  return steps;
}

/**
 * Yields the attempts at each problem in turn, and is told whether that problem was passed.
 * Returns false if the block had a criterion that was never met.
 */
type ProblemSequence = Generator<PlannedTrial[], boolean, boolean>;

function* inRounds({ repeat }: PlannedBlock, trials: PlannedTrial[]): ProblemSequence {
  for (const [, problems] of groups(
    trials,
    ({ round }) => round,
    ({ item }) => item,
  )) {
    let passed = 0;
    for (const [, attempts] of problems) {
      if ((yield attempts) && !attempts[0]?.demonstrate) passed++;
    }
    if (repeat && passed >= repeat.until_passed) return true;
  }
  return repeat === null;
}

function* onStaircase(staircase: Staircase, trials: PlannedTrial[]): ProblemSequence {
  const met: PlannedTrial[] = [];
  const timesMet = ({ start, goal, pegs }: PlannedTrial): number =>
    met.filter((other) => other.start === start && other.goal === goal && other.pegs === pegs)
      .length;

  let state = startOf(staircase);
  for (const [, choices] of groups(trials, ({ item }) => item)) {
    const { level } = state;
    const atLevel = choices.filter((each) => each.attempt === 1 && each.optimal_moves === level);
    const chosen = least(atLevel, timesMet);
    if (!chosen) break;
    met.push(chosen);
    const first = choices.indexOf(chosen);
    state = stateAfter(staircase, state, yield choices.slice(first, first + chosen.attempts));
  }
  return true;
}

interface BlockProgress {
  /** The trials played so far and the one to play next. What follows it depends on how it goes. */
  steps: TrialStep[];
  /** Failed test problems in a row, counted across blocks. */
  testFailures: number;
  endsTest: boolean;
}

function blockProgress(
  block: PlannedBlock,
  trials: PlannedTrial[],
  results: Results,
  earlierFailures: number,
): BlockProgress {
  const problems = block.staircase ? onStaircase(block.staircase, trials) : inRounds(block, trials);
  const steps: TrialStep[] = [];
  let testFailures = earlierFailures;
  let blockFailures = 0;
  const stop = (endsTest: boolean): BlockProgress => ({ steps, testFailures, endsTest });

  let next = problems.next();
  while (!next.done) {
    steps.push(...attemptSteps(next.value, results));
    const verdict = steps.at(-1)?.verdict;
    if (!verdict) return stop(false);
    const passed = verdict === 'passed';
    if (!next.value[0]?.demonstrate) {
      blockFailures = passed ? 0 : blockFailures + 1;
      if (!block.practice) testFailures = passed ? 0 : testFailures + 1;
    }
    if (testFailures === block.end_test_after_failures) return stop(true);
    if (blockFailures === block.stop_after_failures) return stop(block.if_failed === 'end-test');
    next = problems.next(passed);
  }
  return stop(!next.value && block.if_failed === 'end-test');
}

/** The trials of each block of problems, by its name. Blocks after the test's end are left out. */
export function trialStepsByBlock(
  { blocks, trials }: FrozenPlan,
  results: readonly TrialResult[],
): Map<string, TrialStep[]> {
  const resultOf = new Map(results.map((result) => [result.trial, result]));
  const steps = new Map<string, TrialStep[]>();
  let testFailures = 0;
  for (const block of blocks.filter(({ kind }) => kind === 'problems')) {
    const own = trials.filter((planned) => planned.block === block.name);
    const progress = blockProgress(block, own, resultOf, testFailures);
    steps.set(block.name, progress.steps);
    if (progress.endsTest) break;
    testFailures = progress.testFailures;
  }
  return steps;
}

/** The verdict on each problem begun, by the number of the last trial played at it. */
export function verdictsOf(
  plan: FrozenPlan,
  results: readonly TrialResult[],
): Map<number, Verdict> {
  // A trial that has ended counts, even if the page never got to close it.
  const ended = results.map((result) => ({ ...result, closed: result.closed || !!result.end }));
  const played = [...trialStepsByBlock(plan, ended).values()].flat().filter(({ result }) => result);
  const verdicts = new Map<number, Verdict>();
  for (const step of played) {
    const verdict = step.verdict ?? (step === played.at(-1) ? 'undecided' : null);
    if (verdict) verdicts.set(step.planned.trial, verdict);
  }
  return verdicts;
}

/** Where its staircase stood after each trial that decided a problem, by the trial's number. */
export function levelsReached(
  plan: FrozenPlan,
  results: readonly TrialResult[],
): Map<number, number> {
  const levels = new Map<number, number>();
  for (const { name, staircase } of plan.blocks) {
    if (!staircase) continue;
    let state = startOf(staircase);
    for (const { planned, verdict } of trialStepsByBlock(plan, results).get(name) ?? []) {
      if (!verdict) continue;
      state = stateAfter(staircase, state, verdict === 'passed');
      levels.set(planned.trial, state.level);
    }
  }
  return levels;
}

/**
 * A trial that every session reaches once it is past `questions_before`, or 0. The server need not
 * check for a finished session before then. Of the plan's trials, only the last is needed.
 */
export function trialAlwaysReached({ blocks, trials }: FrozenPlan): number {
  const last = trials.at(-1);
  const runsThrough = (block: PlannedBlock): boolean =>
    block.kind === 'problems' &&
    [block.staircase, block.repeat, block.stop_after_failures, block.end_test_after_failures].every(
      (rule) => rule === null,
    );
  const onlyAsks = ({ kind, questions }: PlannedBlock): boolean =>
    kind === 'questions' && questions.every(({ eligible }) => !eligible);
  // A kind of block that is not known to run through might end the session.
  const isLinear = blocks.every(
    (block) =>
      ['instructions', 'task'].includes(block.kind) || onlyAsks(block) || runsThrough(block),
  );
  return last && isLinear ? last.trial - last.attempt + 1 : 0;
}
