// A Methods paragraph. It says only what the design or the data show, and puts in square brackets
// what the authors must add.
import { groups } from 'd3-array';
import { RECRUITERS } from '../../core/recruiters/recruiters.ts';
import type { ComparedMeasure } from '../../core/study/analysis-plan.ts';
import type { StudyOutline } from '../../core/study/outline.ts';
import { MEASURES } from '../measures/measures.ts';
import type { FlowRow } from '../measures/sample.ts';
import type { Summary } from '../measures/summarise.ts';
import { MAX_PEOPLE_RESAMPLED } from '../statistics/resampling.ts';
import { total } from '../statistics/descriptive.ts';
import { conditionName, count, counted, listed } from '../wording.ts';
import { lateChangeOf, leadingFirst } from './outcomes.ts';
import { procedureSentences, span } from './paper-procedure.ts';

const REASONS = {
  preview: 'as previews',
  excluded: 'by our own decision [say why]',
  data_deleted: 'who withdrew and whose data were deleted',
  screened_out: 'who were screened out',
  no_test_trial: 'who began no test trial',
  rule: 'by the rule',
};
const INCOMPLETE = { unfinished: 'who did not finish', withdrawn: 'who withdrew' };

const DEFINITIONS: Partial<Record<ComparedMeasure, string>> = {
  level_reached: 'where the staircase stood after its last problem',
  passed_rate: 'of those begun',
  solved_rate: 'of the trials begun',
  optimal_rate: 'in the minimum number of moves',
  excess_moves: 'beyond the minimum, on solved trials',
  planning_time_ms: 'the geometric mean time from the onset to the first legal move',
  solution_time_ms:
    'the geometric mean time from the onset to the goal, on solved trials that were not interrupted',
  resumption_lag_ms: 'the median time from the end of an interruption to the next move',
  error_rate: 'the share of legal moves that did not bring the goal closer',
  conflict_cost:
    'the error rate where every closer move took a disk off its goal peg, less that elsewhere at the same distance from the goal',
};

const people = (rows: readonly FlowRow[]): number => total(rows, (row) => row.participants);

function sampleSentences({ flow, overall, simulated }: Summary): string[] {
  const left = flow.filter(({ reason }) => reason !== null);
  const reasons = groups(left, ({ reason, rule }) =>
    [reason && REASONS[reason], rule && `"${rule}"`].filter(Boolean).join(' '),
  ).map(([reason, rows]) => `${count(people(rows))} ${reason}`);
  const incomplete = Object.entries(INCOMPLETE).flatMap(([status, words]) => {
    const number = people(flow.filter((row) => row.reason === null && row.status === status));
    return number > 0 ? `${count(number)} ${words}` : [];
  });
  const noun = simulated ? 'simulated participant' : 'participant';
  const including = incomplete.length > 0 ? `, including ${listed(incomplete)}` : '';
  return [
    `We analysed ${counted(overall.trials, 'test trial')} of the Tower of Hanoi from ${counted(overall.participants, noun)}${including}.`,
    ...(left.length > 0
      ? [`Of ${count(people(flow))} in all, we left out ${listed(reasons)}.`]
      : []),
  ];
}

function conditionSentences(summary: Summary, outline?: StudyOutline): string[] {
  const { by_condition, conditions, simulated } = summary;
  if (conditions.length < 2) return [];
  const sizes = conditions.map((name) => {
    const { participants = 0 } = by_condition.find(({ condition }) => condition === name) ?? {};
    const { factors = {} } = outline?.conditions.find((one) => one.name === name) ?? {};
    const levels = Object.entries(factors).map(([factor, level]) => `${factor}: ${level}; `);
    return `${conditionName(name)} (${levels.join('')}n = ${count(participants)})`;
  });
  const sentence = `The conditions were ${listed(sizes)}.`;
  if (!outline || simulated) return [sentence];
  const weights = outline.conditions.map(({ weight }) => weight);
  const ratio = new Set(weights).size > 1 ? ` for a ratio of ${weights.join(':')}` : '';
  return [
    sentence,
    outline.assign_by === null
      ? `Each newcomer was assigned to the least filled condition${ratio}, with ties broken at random.`
      : `A participant's condition was given by their ${outline.assign_by}, and not assigned by the software.`,
  ];
}

function entrySentences({ recruiter, consent }: StudyOutline): string[] {
  const isPanel = !['open', 'lab', 'survey'].includes(recruiter);
  const parts = [
    isPanel && `were recruited through ${RECRUITERS[recruiter].name}`,
    consent && 'gave consent on screen',
  ].filter((part) => part !== false);
  return parts.length > 0 ? [`Participants ${listed(parts)}.`] : [];
}

/** All that a log without a design shows of the procedure. */
function loggedSentences({ by_block, by_problem }: Summary): string[] {
  const disks = span(by_problem.map(({ problem }) => problem.indexOf('-')));
  const blocks = by_block.flatMap(({ block, trials }) =>
    block === null ? [] : `${block} (${counted(trials, 'trial')})`,
  );
  return [
    `The trials were on ${counted(by_problem.length, 'different problem')} with ${disks} disks${blocks.length > 1 ? `, in the blocks ${listed(blocks)}` : ''}.`,
    '[The log does not give the design: add recruitment, any assignment to conditions, instructions, limits and feedback.]',
  ];
}

function versionSentences({ analysis_plan, study_versions }: Summary): string[] {
  const version = analysis_plan?.version;
  const others = study_versions.filter((one) => one !== version).map(String);
  if (version === undefined || others.length === 0) return [];
  return [
    `[This describes version ${version} of the study. Check it against version ${listed(others)}, which participants ran.]`,
  ];
}

function measureSentences(summary: Summary): string[] {
  const { primary_outcome, primary_block } = summary.analysis_plan ?? {};
  const measures = leadingFirst(summary)
    .filter((name) => summary.overall[name].n > 0)
    .map((name) => MEASURES[name].noun + (DEFINITIONS[name] ? ` (${DEFINITIONS[name]})` : ''));
  return [
    'Hanoi Lab scored every move against the exact shortest distance to the goal.',
    `For each participant we took ${listed(measures)}.`,
    primary_outcome
      ? `The primary outcome was ${MEASURES[primary_outcome].noun}${primary_block ? ` in ${primary_block}` : ''}.`
      : '[No primary outcome was named in a study file, so say that the analysis was exploratory, or cite your plan.]',
    ...lateChangeOf(summary).map((change) => `[${change}]`),
  ];
}

function intervalSentence({ overall, resamples }: Summary): string {
  const large =
    overall.participants > MAX_PEOPLE_RESAMPLED
      ? `, or t intervals in groups of more than ${MAX_PEOPLE_RESAMPLED}`
      : '';
  return `Figures show means with 95% percentile bootstrap intervals (${count(resamples)} resamples of participants)${large}.`;
}

const OMNIBUS_TESTS = {
  welch: "Welch's ANOVA",
  hotelling: "Hotelling's T²",
  'welch-james': 'the Welch-James test',
};

/** Names only the tests that were run. */
function testSentences({ contrasts, omnibus_tests }: Summary): string[] {
  const tested = contrasts.filter(({ p }) => p !== null);
  if (tested.length === 0) return [];
  const tests = new Set(
    tested.map(({ paired }) =>
      paired ? 'within participants by paired t tests' : "between groups by Welch's t tests",
    ),
  );
  const omnibus = new Set(
    omnibus_tests
      .filter(({ p, df1, across }) => p !== null && (df1 !== 1 || across !== null))
      .map(({ method }) => OMNIBUS_TESTS[method]),
  );
  const families = groups(tested, ({ measure, factor, block }) => `${measure} ${factor} ${block}`);
  return [
    `Scores were compared ${listed([...tests])}, two-sided at α = .05, with Hedges' g as the effect size.`,
    tested.some(({ ratio }) => ratio) && 'Times were compared on the log scale, as ratios.',
    omnibus.size > 0 && `Omnibus tests and interactions used ${listed([...omnibus])}.`,
    families.length < tested.length &&
      "Pairwise p values were adjusted by Holm's method within each factor, measure and block; intervals were not adjusted.",
  ].filter((sentence) => sentence !== false);
}

function scaleSentences({ scales, by_condition }: Summary): string[] {
  const scored = new Set(
    scales.map(({ question, type, items, after_trials }) => {
      const score =
        type === 'scale'
          ? `the sum of ${counted(items.length, 'item')} after any reversal`
          : 'one rating';
      return `${question} (${score}${after_trials ? ', averaged over test trials' : ''})`;
    }),
  );
  const isRelated = scales.some(({ correlations }) => correlations.some(({ r }) => r !== null));
  return [
    scored.size > 0 &&
      `For those who answered in full, we scored ${listed([...scored])} [give the wording and source].`,
    scales.some(({ alpha }) => alpha) &&
      "Internal consistency was Cronbach's alpha, with Feldt's interval.",
    isRelated &&
      `Answers were related to the puzzle scores by Pearson's r${by_condition.length > 1 ? ' within conditions' : ''}, with Holm's adjustment over all such correlations.`,
  ].filter((sentence) => sentence !== false);
}

function retestSentences({ retest }: Summary): string[] {
  if (retest.every(({ agreement }) => agreement.value === null)) return [];
  return [
    'Test–retest reliability was the single-measure intraclass correlation for absolute agreement, ICC(2,1), and for consistency, ICC(3,1), among those with a score at both visits.',
  ];
}

export function methodsParagraph(summary: Summary): string {
  const outline = summary.analysis_plan?.outline;
  return [
    ...sampleSentences(summary),
    ...(outline && !summary.simulated ? entrySentences(outline) : []),
    ...conditionSentences(summary, outline),
    ...(outline ? procedureSentences(outline) : loggedSentences(summary)),
    ...versionSentences(summary),
    ...measureSentences(summary),
    intervalSentence(summary),
    ...testSentences(summary),
    ...scaleSentences(summary),
    ...retestSentences(summary),
  ].join(' ');
}
