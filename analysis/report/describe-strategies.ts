// What the comparison of the six rules says: the group first, then one row a person, then each
// person's fits. It is the detail behind the profiles.
import { group as groupBy } from 'd3-array';
import type { EvidenceRow } from '../charts/strategy-charts.ts';
import type { Coefficient } from '../statistics/regression.ts';
import { tieInBrief, verdictOf } from '../strategies/evidence.ts';
import type {
  GroupPeriod,
  GroupStrategies,
  LatencyAccount,
  LatencyFit,
  ParticipantStrategies,
  Prediction,
  RuleAnalysis,
  StrategyAnalysis,
  Verdict,
} from '../strategies/results.ts';
import { STRATEGIES, STRATEGY_NAMES, verdictLabel } from '../strategies/strategies.ts';
import { count, counted, decimal, MISSING, percent, words } from '../wording.ts';
import { describeProfiles } from './describe-profiles.ts';
import {
  leftOutNote,
  type Description,
  type Exhibit,
  type Headline,
  type PageOfRows,
  type Section,
} from './description.ts';

/** As many as fit on one printed page. */
const MAX_CHARTED_PARTICIPANTS = 48;

/** The part of a participant's analysis that the list of participants shows. */
export interface ParticipantBrief extends Verdict, EvidenceRow {
  session: string | null;
  condition: string | null;
  latency_account: LatencyAccount | null;
  /** Why several strategies are best. Null if they are not. */
  tie: string | null;
}

/** An analysis as the dashboard receives it. */
export interface StrategyOverview extends Omit<RuleAnalysis, 'participants'> {
  participants: ParticipantBrief[];
}

/** A participant with several sessions has each one's label or condition added to their name. */
export function briefsOf(all: readonly ParticipantStrategies[]): ParticipantBrief[] {
  const sessionsOf = groupBy(all, ({ participant }) => participant);
  return all.map((one) => {
    const { session, session_label, participant, condition } = one;
    const own = sessionsOf.get(participant) ?? [];
    const differs = own.some((other) => other.condition !== condition);
    const which = [session_label ?? (differs ? null : session), differs ? condition : null];
    return {
      ...verdictOf(one),
      session,
      condition,
      name: own.length > 1 ? [participant, ...which].filter(Boolean).join(', ') : participant,
      fits: one.fits.map(({ strategy, weight }) => ({ strategy, weight })),
      latency_account: one.latency.account,
      tie: tieInBrief(one),
    };
  });
}

function predictionHeadlines(prediction: Prediction): Headline[] {
  const { bits_per_move: bits, chance_bits_per_move: chance, moves, note } = prediction;
  const basis = `Per move, cross-validated on ${counted(moves, 'move')}; chance is ${decimal(chance, 3)}.`;
  const accuracy = {
    label: 'Next-move prediction',
    value: bits === null ? MISSING : `${decimal(bits, 3)} bits`,
    note: [bits === null ? null : basis, note].filter(Boolean).join(' '),
  };
  return [accuracy];
}

function verdictsExhibit({ labels, unit }: GroupStrategies): Exhibit {
  return {
    title: 'Best-fitting strategy',
    note: 'Strategies joined by = are a tie: the moves made cannot tell them apart.',
    chart: { kind: 'verdicts', data: { labels, unit } },
    terminalTable: {
      headings: ['Best', words(`${unit}s`)],
      wordColumns: 1,
      rows: labels.map(({ best, participants }) => [verdictLabel(best), count(participants)]),
    },
  };
}

function phasesExhibit({ phases, unit }: GroupStrategies): Exhibit {
  const rows = phases.flatMap(({ position: group, wandering_moves, final_run }) => [
    { group, series: 'Wandering', mean: wandering_moves, low: null, high: null },
    { group, series: 'Final run', mean: final_run, low: null, high: null },
  ]);
  const axes = { measure: 'Mean length (moves)', groups: 'Trial position', contrast: true };
  return {
    title: 'Wandering and final run',
    note: 'A trial wanders up to its last error, and then runs straight. Learning shortens the wandering.',
    chart: { kind: 'trend', data: { rows, axes } },
    terminalTable: {
      headings: [axes.groups, words(`${unit}s`), 'Wandering (mean moves)', 'Final run'],
      wordColumns: 1,
      rows: phases.map(({ position, participants, wandering_moves, final_run }) => [
        String(position),
        count(participants),
        decimal(wandering_moves, 1),
        decimal(final_run, 1),
      ]),
    },
  };
}

function groupSection(group: GroupStrategies): Section {
  const notes = { title: 'Before you report these labels', sentences: group.notes, wide: true };
  return {
    title: 'The group',
    exhibits: [
      verdictsExhibit(group),
      phasesExhibit(group),
      ...(group.notes.length > 0 ? [notes] : []),
    ],
  };
}

function participantsSection(
  { participants, group }: StrategyOverview,
  page?: PageOfRows,
): Section {
  const shown = page
    ? participants.slice((page.page - 1) * page.size, page.page * page.size)
    : participants;
  const ifConditions = (cell: string): string[] => (group.by_condition.length > 0 ? [cell] : []);
  const wordHeadings = [
    'Participant',
    ...ifConditions('Condition'),
    'Best',
    'Adherence',
    'Latencies',
    'Why a tie',
  ];
  const evidence: Exhibit = {
    title: 'Evidence for each participant',
    note: 'Each weight is the probability of that strategy among the six, from BIC. A strategy ties with the best until it is ruled out, which takes odds of 20 to 1: so 0.94 against 0.06 is still a tie. One that only adds a parameter to the best ties for as long as what it adds could be large.',
    wide: true,
    chart: { kind: 'evidence', data: shown },
  };
  const verdicts: Exhibit = {
    title: 'Verdict for each participant',
    note: 'Adherence is how closely the best rule is followed: 0 is no more than by chance, 1 is on every move. Where the moves are the same, their latencies can show whether someone kept a goal stack or planned each move afresh.',
    wide: true,
    table: {
      headings: [...wordHeadings, 'Moves'],
      wordColumns: wordHeadings.length,
      prose: true,
      sessions: shown.map(({ session }) => session),
      rows: shown.map((one) => [
        one.name,
        ...ifConditions(one.condition ?? MISSING),
        verdictLabel(one.best),
        one.adherence === null ? MISSING : `${decimal(one.adherence)} ${one.strength}`,
        one.latency_account ?? MISSING,
        one.tie ?? MISSING,
        count(one.moves),
      ]),
    },
  };
  const exhibits = shown.length <= MAX_CHARTED_PARTICIPANTS ? [evidence, verdicts] : [verdicts];
  return { title: 'Each participant', page, exhibits };
}

function changeSection({ by_condition, by_block, by_window, unit }: GroupStrategies): Section {
  const tables: Record<string, GroupPeriod[]> = {
    Condition: by_condition,
    Block: by_block,
    Trials: by_window,
  };
  const exhibits = Object.entries(tables)
    .filter(([, periods]) => periods.length > 0)
    .map(([heading, periods]) => ({
      title: `Best strategy by ${heading.toLowerCase()}`,
      note: `Shares of ${unit}s. A tie is divided evenly.`,
      wide: true,
      table: {
        headings: [heading, words(`${unit}s`), ...STRATEGY_NAMES, 'Adherence to optimal'],
        wordColumns: 1,
        rows: periods.map(({ period, participants, shares, optimal_adherence }) => [
          period,
          count(participants),
          ...STRATEGY_NAMES.map((name) => percent(shares[name])),
          decimal(optimal_adherence),
        ]),
      },
    }));
  return { title: 'Conditions and change', exhibits };
}

const GLOSSARY: Exhibit = {
  title: 'The six strategies',
  wide: true,
  table: {
    headings: ['Strategy', 'Rule'],
    wordColumns: 2,
    prose: true,
    rows: STRATEGY_NAMES.map((name) => [name, STRATEGIES[name].description]),
  },
};

export function describeStrategyOverview(
  overview: StrategyOverview,
  page?: PageOfRows,
): Description {
  const { participants, group, prediction, simulated, left_out } = overview;
  const sections = [
    groupSection(group),
    changeSection(group),
    participantsSection(overview, page),
    { title: 'Glossary', exhibits: [GLOSSARY] },
  ];
  return {
    subject: `Six fixed rules, fitted to ${counted(participants.length, group.unit)}.`,
    simulated,
    warnings: [],
    leftOut: leftOutNote(left_out),
    headlines: predictionHeadlines(prediction),
    sections: participants.length > 0 ? sections : [],
    method: [],
  };
}

function latencySentence({ reason, subgoals_new, subgoal_depth }: LatencyFit): string {
  if (!subgoals_new || !subgoal_depth) return reason;
  const slope = ({ estimate, se }: Coefficient): string =>
    `${decimal(estimate)} (SE ${decimal(se)})`;
  return `${reason} Slopes: new ${slope(subgoals_new)}, depth ${slope(subgoal_depth)}.`;
}

/** By block or, without blocks, from the first window of trials to the last. */
function changeSentence({ by_block, by_window, wandering }: ParticipantStrategies): string[] {
  const ends = [...by_window.slice(0, 1), ...by_window.slice(-1)];
  const periods = [
    ...(by_block.length > 0
      ? by_block
      : ends.map(({ period, best }) => ({ period: `trials ${period}`, best }))),
    ...(wandering.best.length > 0 ? [{ period: 'while wandering', best: wandering.best }] : []),
  ];
  const parts = periods.map(({ period, best }) => `${period}: ${verdictLabel(best)}`);
  return parts.length > 0 ? [`Change: ${parts.join('; ')}.`] : [];
}

function fitsExhibit(one: ParticipantStrategies): Exhibit {
  const about = [one.session_label ?? one.session, one.condition, counted(one.moves, 'move')];
  const table = {
    headings: ['Strategy', 'Weight', 'BIC', 'Pull', 'Reluctance', 'Agreement'],
    wordColumns: 1,
    rows: one.fits.map((fit) => [
      fit.strategy,
      decimal(fit.weight),
      decimal(fit.bic, 1),
      decimal(fit.pull),
      decimal(fit.reluctance),
      // Random allows every move, so its agreement says nothing.
      fit.strategy === 'random' ? MISSING : percent(fit.agreement),
    ]),
  };
  return {
    title: `${one.participant} (${about.filter(Boolean).join(', ')}): ${verdictLabel(one.best)}`,
    sentences: [one.reason, latencySentence(one.latency), ...changeSentence(one)],
    table: one.fits.length > 0 ? table : undefined,
  };
}

/** The profiles, then the rules, and each participant's fits as the detail. */
export function describeStrategies(analysis: StrategyAnalysis): Description {
  const { participants } = analysis;
  const profiles = describeProfiles(analysis.profiles);
  const rules = describeStrategyOverview({ ...analysis, participants: briefsOf(participants) });
  const exhibits = rules.sections.flatMap((section) => section.exhibits);
  const sections = [
    ...profiles.sections,
    { title: 'Six fixed rules', headlines: rules.headlines, exhibits },
    { title: 'Fits', detail: true, exhibits: participants.map(fitsExhibit) },
  ];
  return { ...profiles, sections };
}
