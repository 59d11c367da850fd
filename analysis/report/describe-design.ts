// A study's design in words, for `check` and the dashboard.
import { greatest, mean, rollups, sort, sum } from 'd3-array';
import { seededRandom } from '../../core/random.ts';
import { itemsOf } from '../../core/study/plan-problems.ts';
import { blockOrderOf, isMovable } from '../../core/study/plan.ts';
import type { Question } from '../../core/study/questions.ts';
import type {
  Block,
  BlockKind,
  Condition,
  Study,
  StudyProblem,
  Visit,
} from '../../core/study/study.ts';
import { isBlockMet, studyAtVisit } from '../../core/study/visits.ts';
import type { Factors } from '../../core/trial-log.ts';
import { counted, listed } from '../wording.ts';

const present = (parts: (string | false | null)[]): string[] =>
  parts.filter((part) => typeof part === 'string');

export const factorsText = (factors: Factors): string[] =>
  Object.entries(factors).map(([name, level]) => `${name}: ${level}`);

function problemsText({ problems, sample, staircase }: Block): string {
  const size = staircase?.trials ?? sample;
  if (size === null) return counted(problems.length, 'problem');
  return `${counted(size, 'problem')} ${staircase ? 'picked' : 'drawn'} from ${problems.length}`;
}

function questionTraits({ type, items, expect, eligible }: Question): string[] {
  const scored = items.filter((item) => !item.expect);
  const reversed = scored.filter(({ reverse }) => reverse).length;
  const checks = Number(expect !== null) + items.length - scored.length;
  return present([
    type === 'scale' && `scale of ${counted(scored.length, 'item')}`,
    reversed > 0 && `${reversed} reversed`,
    checks > 0 && counted(checks, 'attention check'),
    eligible !== null && 'screens people',
  ]);
}

/** Such as `3 questions; effort: scale of 6 items, 2 reversed`. */
function questionsText(questions: readonly Question[]): string {
  const notes = questions.flatMap((question) => {
    const traits = questionTraits(question);
    return traits.length > 0 ? `${question.id}: ${traits.join(', ')}` : [];
  });
  return [counted(questions.length, 'question'), ...notes].join('; ');
}

/** What a block holds, in a few words. */
const CONTENTS: Record<BlockKind, (block: Block) => string> = {
  problems: problemsText,
  questions: ({ questions }) => questionsText(questions),
  task: ({ task }) => `the task ${task}`,
  instructions: ({ instructions }) => `${counted(instructions.length, 'screen')} to read`,
};

export const blockContents = (block: Block): string => CONTENTS[block.kind](block);

/** How it differs from a plain block. */
export function blockTraits(block: Block): string[] {
  const { staircase, repeat, stop_after_failures: failures } = block;
  return present([
    block.practice && 'practice',
    block.pinned && block.kind !== 'instructions' && 'pinned',
    block.order === 'shuffled' && 'shuffled',
    staircase &&
      `staircase from level ${staircase.start}, up after ${staircase.up_after} and down after ${staircase.down_after}`,
    repeat && `up to ${repeat.max_rounds} rounds, until ${repeat.until_passed} passed in one`,
    failures !== null && `stops after ${counted(failures, 'failure')} in a row`,
    block.questions_after_trial.length > 0 &&
      `asks ${listed(block.questions_after_trial.map(({ id }) => id))} after each trial`,
    block.if_failed === 'end-test' && 'failing it ends the test',
    ...factorsText(block.factors),
  ]);
}

/** Such as `3 (4), 4 (6)`: each level of a staircase, with how many problems it has. */
export function levelCounts({ staircase, problems }: Block): string | null {
  const counts = new Map(
    rollups(
      problems,
      ({ length }) => length,
      ({ optimal_moves }) => optimal_moves,
    ),
  );
  return (
    staircase?.levels.map((level) => `${level} (${counts.get(level) ?? 0})`).join(', ') ?? null
  );
}

/** A condition's factors are said once, above its sequence. */
export function withoutFactors(block: Block, ofCondition: Factors): Block {
  const own = (factors: Factors): Factors =>
    Object.fromEntries(
      Object.entries(factors).filter(([name, level]) => ofCondition[name] !== level),
    );
  const problems = block.problems.map((problem) => ({ ...problem, factors: own(problem.factors) }));
  return { ...block, factors: own(block.factors), problems };
}

/** What someone does in one go: a visit, or all of a study that has none. */
export interface Sitting {
  visit: Visit | null;
  /** Both are narrowed to it. */
  study: Study;
  condition: Condition;
}

export function sittingsOf(whole: Study, condition: Condition): Sitting[] {
  if (whole.visits.length === 0) return [{ visit: null, study: whole, condition }];
  return whole.visits.flatMap((visit, at) => {
    const narrowed = studyAtVisit({ ...whole, conditions: [condition] }, visit.name);
    const study = at === 0 ? narrowed : { ...narrowed, consent: null };
    return narrowed.conditions.map((own) => ({ visit, study, condition: own }));
  });
}

/** Such as `visit post, 7 to 10 days after pre`. */
export function visitText({ visits }: Study, visit: Visit): string {
  const { name, after_days: from, within_days: within } = visit;
  const earlier = visits[visits.indexOf(visit) - 1]?.name;
  if (earlier === undefined) return `visit ${name}`;
  const limited = within !== null && `${from} to ${Number((from + within).toFixed(6))} days`;
  const wait = limited || (from === 0 ? 'any time' : `at least ${counted(from, 'day')}`);
  return `visit ${name}, ${wait} after ${earlier}`;
}

/** All that someone in this condition meets, in the order written. */
export function sequenceOf(study: Study, condition: Condition): string[] {
  const asked = (what: string, questions: readonly Question[]): string | false =>
    questions.length > 0 && `${what}: ${questionsText(questions)}`;
  const checks = study.comprehension.length;
  const screens = condition.instructions.length;
  const blockLine = (block: Block): string => {
    const traits = blockTraits(withoutFactors(block, condition.factors));
    const intro =
      block.kind !== 'instructions' && block.instructions.length > 0 ? 'instructions, then ' : '';
    return `Block ${block.name}: ${intro}${blockContents(block)}${traits.length > 0 ? ` (${traits.join('; ')})` : ''}`;
  };
  return present([
    study.consent !== null && 'Consent',
    `Instructions: ${screens > 0 ? counted(screens, 'screen') : 'built in'}`,
    checks > 0 && `Comprehension check: ${counted(checks, 'question')}`,
    asked('Before the blocks', study.questions_before),
    ...condition.blocks.map(blockLine),
    asked('After the blocks', study.questions_after),
    (condition.debrief ?? study.debrief) !== null && 'Debrief',
  ]);
}

/** Sentences on what can change that sequence for one person. */
export function sequenceNotes(study: Study, condition: Condition): string[] {
  const order = blockOrderOf(study, condition);
  const movable = condition.blocks.filter(isMovable).map(({ name }) => name);
  const failures = study.end_test_after_failures;
  return present([
    order !== 'fixed' &&
      movable.length > 1 &&
      `The blocks ${listed(movable)} trade places, ${order === 'shuffled' ? 'at random' : 'by a Latin square'}.`,
    failures !== null && `The test ends after ${counted(failures, 'failed problem')} in a row.`,
  ]);
}

/** The problems that someone would get from the block, if all of them added up to most by `cost`. */
export function longestRun(block: Block, cost: (problem: StudyProblem) => number): StudyProblem[] {
  const costliest = sort(block.problems, (problem) => -cost(problem)).slice(
    0,
    block.sample ?? Infinity,
  );
  const items = itemsOf({ ...block, problems: costliest }, seededRandom(1));
  return items.flatMap(({ choices }) => greatest(choices, cost) ?? []);
}

/** Round guesses at an adult's pace, in seconds. They are not measurements. */
const PACE_S = { trial: 8, minimumMove: 4, screen: 15, question: 6, task: 120 };

function typicalSeconds(problem: StudyProblem): number {
  const playing =
    problem.planning_s + problem.optimal_moves * (PACE_S.minimumMove + problem.lockout_s);
  const attempt = Math.min(playing, problem.time_limit_s ?? Infinity) + PACE_S.trial;
  const { after_moves, at_random, duration_s = 0 } = problem.interrupt ?? {};
  const waiting = (at_random ?? after_moves?.length ?? 0) * duration_s + problem.pause_s;
  return (attempt + waiting) * problem.pass_streak;
}

const askingSeconds = (questions: readonly Question[]): number =>
  sum(questions, ({ items }) => Math.max(items.length, 1) * PACE_S.question);

/** A rough length of one sitting, to compare designs by. */
export function typicalMinutes(study: Study, condition: Condition): number {
  const blockSeconds = (block: Block): number =>
    block.instructions.length * PACE_S.screen +
    (block.kind === 'task' ? PACE_S.task : askingSeconds(block.questions)) +
    sum(
      itemsOf(block, seededRandom(1)),
      ({ choices }) =>
        (mean(choices, typicalSeconds) ?? 0) + askingSeconds(block.questions_after_trial),
    );
  const texts = [study.consent, condition.debrief ?? study.debrief].filter(Boolean);
  const screens = texts.length + Math.max(condition.instructions.length, 1);
  const seconds =
    (screens + study.comprehension.length) * PACE_S.screen +
    askingSeconds([...study.questions_before, ...study.questions_after]) +
    sum(condition.blocks, blockSeconds);
  return Math.max(Math.round(seconds / 60), 1);
}

const canBeFailed = (problem: StudyProblem): boolean =>
  problem.pass === 'optimal' ||
  problem.allow_give_up ||
  problem.time_limit_s !== null ||
  problem.move_limit !== null;

function variationWarnings(blocks: readonly Block[]): string[] {
  const problems = blocks.flatMap((block) => block.problems);
  const late = problems.find(({ interrupt, optimal_moves }) =>
    interrupt?.after_moves?.some((move) => move >= optimal_moves),
  );
  return present([
    late !== undefined &&
      `${late.start} to ${late.goal} can be solved in ${counted(late.optimal_moves, 'move')}, so those who solve it best miss an interruption. List only earlier moves in "after_moves".`,
    problems.some(({ goal_delay_s }) => goal_delay_s > 0) &&
      !problems.some(({ goal_view }) => goal_view === 'on-request') &&
      '"goal_delay_s" does nothing while the goal is always in view. Add "goal_view: on-request".',
  ]);
}

function pointsWarnings(blocks: readonly Block[]): string[] {
  const problems = blocks.flatMap((block) => block.problems);
  const paysForFailing = problems.find(
    ({ points, pass, attempts, pass_streak }) =>
      points !== null &&
      pass === 'optimal' &&
      attempts > pass_streak &&
      points.solved + points.per_excess_move > 0,
  );
  return present([
    paysForFailing !== undefined &&
      `On ${paysForFailing.start} to ${paysForFailing.goal}, an attempt with too many moves earns the points for solving and leads to another attempt, so failing on purpose can pay. Give the points through "by_attempt" alone.`,
    problems.some(({ points }) => points?.per_hint) &&
      !problems.some(({ hints }) => hints > 0) &&
      '"per_hint" does nothing, as no hints are on offer. Add "hints", such as 2.',
  ]);
}

function screeningWarnings({ questions_before, recruiter }: Study, blocks: Block[]): string[] {
  const asked = [...questions_before, ...blocks.flatMap(({ questions }) => questions)];
  const { completion_code, return_url, screened_out_code, screened_out_url } = recruiter;
  const wayBack =
    screened_out_code ?? screened_out_url ?? recruiter.declined_code ?? recruiter.declined_url;
  return present([
    asked.some(({ eligible }) => eligible) &&
      (completion_code ?? return_url) !== null &&
      wayBack === null &&
      'Someone who is screened out gets no code and no way back. Give the recruiter "screened_out_code" or "screened_out_url".',
  ]);
}

function structureWarnings(study: Study, blocks: Block[]): string[] {
  const { assign_by, conditions } = study;
  const unmet = [...new Set(blocks.map(({ name }) => name))].filter(
    (name) => !isBlockMet(study, name),
  );
  return present([
    ...unmet.map(
      (name) =>
        `The block "${name}" is in no visit, so nobody will meet it. List it in a visit's "blocks", or remove it.`,
    ),
    assign_by !== null &&
      conditions.some(({ weight }) => weight !== 1) &&
      'With "assign_by", groups are not balanced, so a weight does nothing. Remove it.',
  ]);
}

/** What is allowed, but is probably not meant. */
export function designWarnings(study: Study): string[] {
  const blocks = study.conditions.flatMap((condition) => condition.blocks);
  const unfailable = blocks.filter(
    ({ problems, practice, staircase, repeat, stop_after_failures }) =>
      (staircase ??
        repeat ??
        stop_after_failures ??
        (practice ? null : study.end_test_after_failures)) !== null &&
      problems.some(({ demonstrate }) => !demonstrate) &&
      !problems.some(canBeFailed),
  );
  const neverFailed = [...new Set(unfailable.map(({ name }) => name))].map(
    (name) =>
      `Nobody can fail a problem in the block "${name}", so no rule can act on a failure there. Give it "pass: optimal", a limit, or "allow_give_up".`,
  );
  return [
    ...structureWarnings(study, blocks),
    ...neverFailed,
    ...screeningWarnings(study, blocks),
    ...variationWarnings(blocks),
    ...pointsWarnings(blocks),
  ];
}
