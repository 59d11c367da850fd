// What a summary says: the answer, then each comparison with its figures, then the other groupings.
import { COMPARED_MEASURES } from '../../core/study/analysis-plan.ts';
import { MEASURE_NAMES, MEASURES, measuresInUse } from '../measures/measures.ts';
import type { Summary } from '../measures/summarise.ts';
import { FEW_PEOPLE, MAX_PEOPLE_RESAMPLED } from '../statistics/resampling.ts';
import { count, counted } from '../wording.ts';
import { conflictExhibit, reliabilityExhibit } from './describe-conflict.ts';
import {
  CONTRAST_METHOD,
  differenceFigure,
  findingsOf,
  interactionFindings,
  valueText,
} from './describe-contrasts.ts';
import { retestExhibits } from './describe-retest.ts';
import { SCALE_METHOD, scaleSections } from './describe-scales.ts';
import { testTables } from './describe-tests.ts';
import { flowExhibit } from './describe-flow.ts';
import {
  breakdownOf,
  byWhat,
  dotsFigure,
  estimateText,
  groupingLabel,
  hasInterval,
  meansFigure,
  meansTable,
  pooledBy,
  type Breakdown,
} from './describe-groups.ts';
import {
  inAppendix,
  leftOutNote,
  type Findings,
  type Description,
  type Exhibit,
  type Headline,
  type Section,
} from './description.ts';
import {
  ALL_MAIN,
  answerBlocks,
  caveatsOn,
  compared,
  confoundsOf,
  lateChangeOf,
  leadingFactors,
  leadingFirst,
  leadingMeasure,
  mainMeasures,
} from './outcomes.ts';
import { paragraphsOf } from './paragraphs.ts';

const OTHER_MEASURES = MEASURE_NAMES.filter((name) => !MEASURES[name].main);

/** The conditions are shown by block, or else by visit, and any other factor by condition. */
export function breakdownFor(summary: Summary, factor = 'condition'): Breakdown {
  const within = summary.factors.find(({ name }) => name === 'block' || name === 'visit')?.name;
  if (factor === 'condition') return breakdownOf(summary, within ?? factor);
  return factor === within ? pooledBy(summary, factor) : breakdownOf(summary, factor);
}

function mainFindings(summary: Summary): Findings | undefined {
  const { primary_outcome = null, primary_block = null } = summary.analysis_plan ?? {};
  const measure = leadingMeasure(summary);
  const shown = compared(measure);
  const [lead, ...others] = leadingFactors(summary);
  const title = primary_outcome ? `Primary outcome: ${shown.noun}` : 'What was found';
  if (lead === undefined) {
    if (!primary_outcome) return undefined;
    const estimate = estimateText(summary.overall[measure], shown.unit);
    return {
      title,
      sentences: [`With one group and nothing to compare, ${shown.noun} was ${estimate}.`],
    };
  }

  const findings = findingsOf(summary, shown, lead);
  const sentences = [
    ...answerBlocks(summary, lead).flatMap((block) => findings.get(block) ?? []),
    ...others.flatMap((factor) => findingsOf(summary, shown, factor).get(null) ?? []),
    ...interactionFindings(summary, shown),
  ];
  const isUnreached =
    primary_block !== null && !summary.by_block.some(({ block }) => block === primary_block);
  const notes = [
    ...(isUnreached
      ? [`Nobody has played ${primary_block}, where the primary outcome is measured.`]
      : []),
    ...confoundsOf(summary, lead),
    ...caveatsOn(summary, measure),
    ...(primary_outcome ? [] : ['No primary outcome was named, so this is exploratory.']),
  ];
  return { title, sentences, note: notes.join(' ') };
}

export function headlinesOf(summary: Summary): Headline[] {
  const { overall } = summary;
  const measures = mainMeasures(summary).map((name) => {
    const { label, unit } = MEASURES[name];
    const { value, low, high } = overall[name];
    const interval = `95% CI ${valueText(low, unit)} to ${valueText(high, unit)}`;
    const note = hasInterval(overall[name]) ? interval : 'The same for everyone';
    return { label, value: valueText(value, unit), note: low === null ? undefined : note };
  });
  const note = counted(overall.trials, 'test trial');
  return [{ label: 'Participants', value: count(overall.participants), note }, ...measures];
}

/** For each main measure: the participants with the findings, and the differences beside them. */
function factorSection(summary: Summary, factor: string): Section {
  const breakdown = breakdownFor(summary, factor);
  const measures = leadingFirst(summary);
  const figures = measures.flatMap((measure) => {
    const shown = compared(measure);
    const dots = dotsFigure(summary, breakdown, measure);
    if (!dots.chart) return [];
    const findings = findingsOf(summary, shown, factor);
    const blocks = [...findings.keys()].filter((block) => block !== null);
    // What is said of each block stands by the participants, and the rest by the differences.
    const [here, there] = blocks.length > 0 ? [blocks, [null]] : [[null], []];
    const said = (scopes: (string | null)[]): string[] =>
      scopes.flatMap((block) => findings.get(block) ?? []);
    const interactions = factor === 'block' ? [] : interactionFindings(summary, shown, factor);
    const differences = differenceFigure(summary, shown, factor);
    const appendix = measure !== measures[0] && factor !== leadingFactors(summary)[0];
    return [
      { ...dots, appendix, sentences: [...said(here), ...caveatsOn(summary, measure)] },
      {
        ...differences,
        appendix,
        note: [differences.note, ...(differences.chart ? confoundsOf(summary, factor) : [])].join(
          ' ',
        ),
        sentences: [...said(there), ...interactions],
      },
    ];
  });
  const label = groupingLabel(factor);
  return {
    title: `By ${label.toLowerCase()}`,
    tab: { key: factor, label },
    exhibits: [
      ...figures,
      meansTable(`Results ${byWhat(breakdown)}`, breakdown, measures),
      ...testTables(summary, leadingFirst(summary, COMPARED_MEASURES).map(compared), factor).map(
        inAppendix,
      ),
    ],
  };
}

/** A figure for each main measure, and one table of them all. */
function groupingSection(summary: Summary, by: string): Section {
  const breakdown = breakdownOf(summary, by);
  const measures = leadingFirst(summary);
  const label = groupingLabel(by);
  const figures = measures.map((measure) => meansFigure(summary, breakdown, measure));
  return {
    title: `By ${label.toLowerCase()}`,
    tab: { key: by, label },
    exhibits: [
      ...(by === 'position' ? figures : figures.map(inAppendix)),
      inAppendix(meansTable(`Results ${byWhat(breakdown)}`, breakdown, measures)),
    ],
  };
}

/** What the sections leave out: the other measures, and the conditions together. */
function detailTables(summary: Summary, by: string): Exhibit[] {
  const shown = breakdownOf(summary, by);
  const pooled = pooledBy(summary, by);
  const all = meansTable(`All measures ${byWhat(pooled)}`, pooled, [
    ...measuresInUse(ALL_MAIN, summary.overall),
    ...OTHER_MEASURES,
  ]);
  return shown.split
    ? [meansTable(`Other measures ${byWhat(shown)}`, shown, OTHER_MEASURES), all]
    : [all];
}

export function paperSection(summary: Summary): Section {
  const paragraphs = paragraphsOf(summary);
  const exhibits = paragraphs && [
    {
      title: 'Methods paragraph',
      note: "A draft. Fill in or delete what is in square brackets, and add ethical approval, who the participants were, and Hanoi Lab's version.",
      paragraph: paragraphs.methods,
    },
    {
      title: 'Results paragraph',
      note: 'A draft. What it reports was chosen by the design, and not by what came out significant.',
      paragraph: paragraphs.results,
    },
  ];
  return { title: 'For the paper', exhibits: exhibits ?? [] };
}

function openTrialsOf({ open_trials }: Summary): string[] {
  if (open_trials === 0) return [];
  return [
    `Counted as unsolved: ${counted(open_trials, 'trial')} still being played, or abandoned. To count only those who finished, give the study an exclusion rule by status: { status: unfinished } under exclude_if, or Analysis in the dashboard's Design.`,
  ];
}

function methodOf(summary: Summary): string[] {
  const { overall, by_condition, factors, resamples, seed } = summary;
  const large = overall.participants > MAX_PEOPLE_RESAMPLED;
  return [
    `Each value is the mean of the participants' own scores, with a 95% bootstrap interval from ${count(resamples)} resamples of participants (seed ${seed}).`,
    large && `Groups of more than ${MAX_PEOPLE_RESAMPLED} have t intervals.`,
    by_condition.some(({ participants }) => participants < FEW_PEOPLE) &&
      `With fewer than ${FEW_PEOPLE} people in a group, such an interval is somewhat too narrow.`,
    ...measuresInUse(MEASURE_NAMES, overall).flatMap((name) => MEASURES[name].definition ?? []),
    factors.length > 0 && CONTRAST_METHOD,
    summary.scales.length > 0 && SCALE_METHOD,
  ].filter((sentence) => sentence !== false);
}

export function openingOf(
  summary: Summary,
): Omit<Description, 'headlines' | 'sections' | 'method'> {
  const { participants, trials } = summary.overall;
  return {
    subject: `${counted(participants, 'participant')}, ${counted(trials, 'test trial')}.`,
    simulated: summary.simulated,
    warnings: [...lateChangeOf(summary), ...openTrialsOf(summary)],
    leftOut: leftOutNote(summary.left_out),
    findings: trials > 0 ? mainFindings(summary) : undefined,
  };
}

export function describeSummary(summary: Summary): Description {
  const flow = { title: 'The sample', exhibits: [flowExhibit(summary)] };
  if (summary.overall.trials === 0) {
    const sections = summary.flow.length > 0 ? [flow] : [];
    return { ...openingOf(summary), headlines: [], sections, method: [] };
  }
  const factors = summary.factors.map(({ name }) => name);
  const others = ['position', 'problem'];
  return {
    ...openingOf(summary),
    headlines: headlinesOf(summary),
    sections: [
      ...factors.map((factor) => factorSection(summary, factor)),
      ...others.map((by) => groupingSection(summary, by)),
      ...scaleSections(summary),
      {
        title: 'Conflict and reliability',
        exhibits: [
          conflictExhibit(summary),
          reliabilityExhibit(summary),
          ...retestExhibits(summary, leadingMeasure(summary)),
        ],
      },
      flow,
      paperSection(summary),
      {
        title: 'More tables',
        detail: true,
        exhibits: [...factors, ...others].flatMap((by) => detailTables(summary, by)),
      },
    ],
    method: methodOf(summary),
  };
}
