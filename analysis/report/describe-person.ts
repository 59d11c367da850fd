// What one person's page says: their problems, their scores, and their place in the study's sample.
import { groups, max, quantile } from 'd3-array';
import { problemLabel } from '../../core/puzzle/problem.ts';
import {
  MEASURES,
  planningTime,
  scoreOf,
  uninterruptedLatency,
  type MeasureName,
  type Unit,
} from '../measures/measures.ts';
import { admit, type Reason } from '../measures/sample.ts';
import { flagsAmong } from '../scoring/flags.ts';
import { isPassed, problemsPlayed } from '../scoring/problems.ts';
import type { ScoredSession, ScoredTrial } from '../scoring/score.ts';
import { medianOf, sumOf, total } from '../statistics/descriptive.ts';
import { count, counted, duration, listed, MISSING, words } from '../wording.ts';
import { valueText } from './describe-contrasts.ts';
import { PROBLEM_NAMES } from './describe-groups.ts';
import type { Description, Exhibit, Headline } from './description.ts';

/** More rows than this would not leave the page one page. */
const MOST_ROWS = 16;
/** A place among fewer says nothing, and would give their scores away. */
const FEWEST_OTHERS = 5;
const SAME_SCORE = 1e-9;

type Trials = readonly ScoredTrial[];

interface Score {
  label: string;
  unit: Unit;
  of: (trials: Trials) => number | null;
  /** It counts every attempt, so it misleads where a problem has several. */
  overTrials?: true;
}

const WHOLE: Unit = { name: '', suffix: '', difference: '', factor: 1, digits: 0 };

const measured = (name: MeasureName): Score => ({
  ...MEASURES[name],
  of: (trials) => scoreOf(name, trials),
});
const passesIn = (trials: Trials): number => trials.filter(isPassed).length;
const hardestIn = (trials: Trials): number | null =>
  max(trials.filter(isPassed), ({ row }) => row.optimal_moves) ?? null;
const laterLatencies = ({ moves }: ScoredTrial): (number | null)[] =>
  moves
    .filter(({ legal }) => legal)
    .slice(1)
    .map(uninterruptedLatency);

const SCORES: Score[] = [
  measured('level_reached'),
  { label: 'Problems passed', unit: WHOLE, of: passesIn },
  { label: 'Hardest passed (minimum moves)', unit: WHOLE, of: hardestIn },
  { ...measured('optimal_rate'), label: 'Solved in the minimum', overTrials: true },
  { ...measured('excess_moves'), label: 'Excess moves per solved trial' },
  { ...measured('error_rate'), label: 'Moves that got no closer' },
  measured('planning_time_ms'),
  {
    label: 'Median time for a later move',
    unit: MEASURES.planning_time_ms.unit,
    of: (trials) => medianOf(trials.flatMap(laterLatencies)),
  },
  {
    label: 'Illegal moves',
    unit: WHOLE,
    of: (trials) => total(trials, ({ row }) => row.violations),
  },
];

/** Someone else who was counted. */
export interface Other {
  condition: string | null;
  scores: (number | null)[];
}

export const scoresOf = (trials: Trials): Other['scores'] => SCORES.map(({ of }) => of(trials));

/** The others' median and quartiles, and how many of them lie on each side. */
function placeCells(own: number, scores: readonly (number | null)[], unit: Unit): string[] {
  const known = scores.filter((score) => score !== null);
  if (known.length < FEWEST_OTHERS) return [MISSING, MISSING];
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) =>
    valueText(quantile(known, share) ?? null, unit),
  );
  const lower = known.filter((score) => score < own - SAME_SCORE).length;
  const higher = known.filter((score) => score > own + SAME_SCORE).length;
  const sides = [lower, known.length - lower - higher, higher].map(count);
  return [`${median} (${low} to ${high})`, sides.join(' / ')];
}

function scoresExhibit(trials: Trials, others: readonly Other[]): Exhibit {
  const condition = trials[0]?.row.condition ?? null;
  const peers = others.filter((other) => other.condition === condition);
  const samples = [
    { name: `${count(others.length)} others`, people: others },
    ...(condition !== null && peers.length < others.length
      ? [{ name: `${count(peers.length)} in ${condition}`, people: peers }]
      : []),
  ].filter(({ people }) => people.length >= FEWEST_OTHERS);
  const hasRetries = problemsPlayed(trials).length < trials.length;
  const rows = SCORES.flatMap(({ label, unit, of, overTrials }, index) => {
    const own = of(trials);
    if (own === null || (overTrials && hasRetries)) return [];
    const places = samples.flatMap(({ people }) => {
      const scores = people.map((other) => other.scores[index] ?? null);
      return placeCells(own, scores, unit);
    });
    return [[label, valueText(own, unit), ...places]];
  });
  const headings = samples.flatMap(({ name }) => [`Median of ${name}`, 'Lower / same / higher']);
  return {
    title: 'Scores, and place in this study',
    note:
      samples.length > 0
        ? "Beside each median is the middle half of the others' scores, and then how many scored lower, the same and higher. Higher is not always better, and the others may have met other problems."
        : `No place is given, as fewer than ${FEWEST_OTHERS} others were counted.`,
    wide: true,
    table: { headings: ['Measure', 'This person', ...headings], wordColumns: 1, rows },
  };
}

const partOf = ({ row }: ScoredTrial): string =>
  [row.visit, row.block].filter(Boolean).join(', ') || MISSING;
const timeOn = (trials: Trials): string =>
  duration(trials.reduce<number | null>((sum, { row }) => sumOf(sum, row.total_ms), 0));

function problemsExhibit(trials: Trials): Exhibit {
  const problems = problemsPlayed(trials);
  if (problems.length > MOST_ROWS) return groupedProblemsExhibit(trials);
  const rows = problems.map(({ attempts, row }, index) => {
    const [first] = attempts as [ScoredTrial];
    const why = isPassed({ row }) || row.outcome === 'unfinished' ? '' : ` (${row.outcome})`;
    return [
      `${index + 1}. ${problemLabel(row)}`,
      partOf(first),
      words(`${row.problem_verdict}${row.solved && attempts.length > 1 ? '' : why}`),
      count(row.optimal_moves),
      count(attempts.length),
      attempts.map((attempt) => `${attempt.row.moves}${attempt.row.solved ? '' : '*'}`).join(', '),
      duration(planningTime(first)),
      timeOn(attempts),
    ];
  });
  return {
    title: 'Problems, in the order met',
    note: `${PROBLEM_NAMES} A star marks an attempt that did not reach the goal. Planning time is that of the first attempt.`,
    wide: true,
    table: {
      headings: ['Problem', 'Block', 'Result', 'Minimum', 'Attempts', 'Moves', 'Planning', 'Time'],
      wordColumns: 3,
      rows,
    },
  };
}

/** By block and length or, if that is still too long, by less. */
function groupedProblemsExhibit(trials: Trials): Exhibit {
  const keys: ((trial: ScoredTrial) => string)[] = [
    (trial) => `${partOf(trial)}: ${counted(trial.row.optimal_moves, 'move')}`,
    (trial) => `${partOf(trial)}: ${counted(trial.row.start.length, 'disk')}`,
    partOf,
  ];
  const byLength = trials.toSorted((a, b) => a.row.optimal_moves - b.row.optimal_moves);
  const inOrder = groups(trials, partOf).flatMap(([part]) =>
    byLength.filter((trial) => partOf(trial) === part),
  );
  const parts = keys.map((key) => groups(inOrder, key)).find(({ length }) => length <= MOST_ROWS);
  const rows = (parts ?? groups(trials, () => 'All')).map(([name, own]) => [
    name.replace(`${MISSING}: `, ''),
    count(total(own, ({ row }) => Number(row.problem_verdict !== null))),
    count(passesIn(own)),
    count(own.length),
    count(total(own, ({ row }) => Number(row.optimal))),
    duration(scoreOf('planning_time_ms', own)),
    timeOn(own),
  ]);
  return {
    title: 'Problems',
    note: 'They are too many to list. The problems table has each of them.',
    wide: true,
    table: {
      headings: ['Problems', 'Begun', 'Passed', 'Attempts', 'Optimal', 'Planning', 'Time'],
      wordColumns: 1,
      rows,
    },
  };
}

function headlinesOf(trials: Trials): Headline[] {
  const problems = problemsPlayed(trials);
  const hardest = hardestIn(trials);
  const { row: last } = trials.at(-1) as ScoredTrial;
  return [
    { label: 'Problems passed', value: `${passesIn(trials)} of ${problems.length}` },
    {
      label: 'Hardest passed',
      value: hardest === null ? 'None' : counted(hardest, 'move'),
      note: hardest === null ? undefined : 'its shortest solution',
    },
    {
      label: 'Stopped at',
      value: `Problem ${problems.length}`,
      note: `${counted(last.optimal_moves, 'move')}, ${last.problem_verdict}`,
    },
    { label: 'Time on test trials', value: timeOn(trials), note: counted(trials.length, 'trial') },
  ];
}

const NOT_COUNTED: Partial<Record<Reason, string>> = {
  preview: 'it is a preview',
  screened_out: 'the person was screened out',
  excluded: 'a researcher excluded it',
  rule: 'it meets the rule',
};

function warningsOf(sessions: readonly ScoredSession[], trials: Trials): string[] {
  const flags = flagsAmong(trials).map((flag) => flag.replaceAll('_', ' '));
  const sentences = sessions.flatMap((session) => {
    const { reason, rule, status } = admit(session).arrival;
    const why = reason && NOT_COUNTED[reason];
    const which = session.visit ? `The ${session.visit} visit` : 'The session';
    return [
      why && `${which} is left out of the study's results: ${why}${rule ? ` "${rule}"` : ''}.`,
      status && `${which} ${status === 'withdrawn' ? 'was withdrawn from' : 'is unfinished'}.`,
    ];
  });
  const text = [...sentences, flags.length > 0 && `Quality flags: ${listed(flags)}.`];
  return [text.filter(Boolean).join(' ')].filter(Boolean);
}

/** The sessions are one person's, and have at least one test trial. */
export function describePerson(
  sessions: readonly ScoredSession[],
  others: readonly Other[],
  profile: Exhibit,
): Description {
  const trials = sessions.flatMap((session) => session.trials).filter(({ row }) => !row.practice);
  const exhibits = [
    problemsExhibit(trials),
    scoresExhibit(trials, others),
    { ...profile, wide: true },
  ];
  return {
    subject: `${counted(trials.length, 'test trial')}.`,
    simulated: sessions.some(({ kind }) => kind === 'simulated'),
    warnings: warningsOf(sessions, trials),
    leftOut: '',
    headlines: headlinesOf(trials),
    sections: [{ title: 'Results', exhibits }],
    method: [
      "This page compares one person with this study's own sample. It offers no norms and no diagnosis.",
      'Practice is left out.',
      "A problem is passed by the study's rule or, in a log without one, if any attempt solved it.",
    ],
  };
}
