// What profiles say: the group, how its conditions differ, what its searching is made of, and then
// one plain sentence a person. A measure on which people do not reliably differ is not given for them.
import { extent } from 'd3-array';
import { PROFILE_MEASURES } from '../profiles/analyse.ts';
import { LONGEST_HORIZON } from '../profiles/horizons.ts';
import type { Target } from '../profiles/moves.ts';
import type {
  CurvePoint,
  Profile,
  ProfileAnalysis,
  ProfileFit,
  ProfileMeasure,
} from '../profiles/results.ts';
import { MIN_PARTICIPANTS, type Estimate } from '../statistics/resampling.ts';
import { conditionName, count, counted, decimal, listed, MISSING, percent } from '../wording.ts';
import { differenceSections, dotsExhibit, leadingFinding } from './describe-profile-differences.ts';
import { searchingExhibit, searchingFindings } from './describe-searching.ts';
import {
  leftOutNote,
  type Description,
  type Exhibit,
  type Headline,
  type PageOfRows,
  type Section,
} from './description.ts';

interface Wording {
  label: string;
  meaning: (target: Target) => string;
  format: (value: number | null) => string;
}

const WORDING: Record<ProfileMeasure, Wording> = {
  planned_share: {
    label: 'Planned share',
    meaning: () => 'of moves were planned',
    format: percent,
  },
  horizon: {
    label: 'Horizon',
    meaning: (target) => `moves from the ${target} is where planning typically begins`,
    format: (moves) => decimal(moves, 1),
  },
  skill: {
    label: 'Skill',
    meaning: () => 'log odds of a closer move, on standard positions',
    format: (skill) => decimal(skill),
  },
};

/**
 * Where the sample is too small to say, the two measures that have a meaning of their own are given
 * with their intervals. Skill is only a place in a sample.
 */
function isPrinted(measure: ProfileMeasure, fit: ProfileFit | null): boolean {
  return fit?.reliability[measure]?.reliable ?? measure !== 'skill';
}

function withInterval(measure: ProfileMeasure, { value, low, high }: Omit<Estimate, 'n'>): string {
  const { format } = WORDING[measure];
  return low === null ? format(value) : `${format(value)} [${format(low)}, ${format(high)}]`;
}

const NEARLY_NONE = 0.05;

function reachOf(horizon: number, capped: boolean | null): string {
  if (capped) return `${count(horizon)} or more moves ahead`;
  return `about ${counted(Math.max(1, Math.round(horizon)), 'move')} ahead`;
}

/** Such as "planned about 4 moves ahead, and 41% of moves; otherwise searched". */
export function profileSentence(profile: Profile, fit: ProfileFit | null): string {
  const { planned_share: share, horizon, horizon_capped, note } = profile;
  if (share === null || horizon === null) return note ?? '';
  const reach = isPrinted('horizon', fit) ? reachOf(horizon, horizon_capped) : null;
  if (!isPrinted('planned_share', fit))
    return reach ? `planned ${reach}` : 'cannot be told apart from the group';
  if (share < NEARLY_NONE) return 'searched on nearly every move';
  const when = reach ? `${reach}, and ` : '';
  if (share > 1 - NEARLY_NONE) return `planned ${when}nearly every move`;
  return `planned ${when}${percent(share)} of moves; otherwise searched`;
}

const signed = (value: number): string => `${value >= 0.05 ? '+' : ''}${decimal(value, 1)}`;

/** A person's value of a measure, with its interval or its error. */
function ownValue(measure: ProfileMeasure, profile: Profile, fit: ProfileFit | null): string {
  const { planned_share: value, planned_share_low: low, planned_share_high: high } = profile;
  const { horizon, horizon_low, horizon_high, horizon_capped, skill_z, skill_se } = profile;
  if (!fit || value === null) return MISSING;
  if (measure === 'planned_share') return withInterval(measure, { value, low, high });
  if (measure === 'skill')
    return `${signed(skill_z ?? 0)} SD (SE ${decimal((skill_se ?? 0) / fit.skill.sd, 1)})`;
  const estimate = horizon_capped ? `${horizon}+` : decimal(horizon, 1);
  return `${estimate} [${horizon_low}, ${horizon_high === LONGEST_HORIZON ? '∞' : horizon_high}]`;
}

const ownValuesNote = ({ target }: ProfileFit): string =>
  `Brackets hold 95% intervals. The horizon is in moves from the ${target}, and skill is in SDs from the mean of the sample.`;

/** Why some measures are given only for the group. */
function unprintedNote(fit: ProfileFit | null): string {
  const unprinted = PROFILE_MEASURES.filter((measure) => !isPrinted(measure, fit));
  if (!fit || unprinted.length === 0) return '';
  if (fit.reliability.skill === null)
    return `Skill is not given for individuals: that needs a sample of ${MIN_PARTICIPANTS} with several trials each, or a saved fit.`;
  const names = listed(unprinted.map((measure) => WORDING[measure].label.toLowerCase()));
  return `The sample does not differ reliably in ${names}, so ${unprinted.length > 1 ? 'these are' : 'it is'} not given for individuals.`;
}

/** One person's profile, for their own page or report. */
export function describeProfile(profile: Profile, fit: ProfileFit | null): Exhibit {
  const title = 'Planning and searching';
  if (!fit || profile.note !== null) return { title, sentences: [profile.note ?? ''] };
  const printed = PROFILE_MEASURES.filter((measure) => isPrinted(measure, fit));
  const table = {
    headings: printed.map((measure) => WORDING[measure].label),
    wordColumns: printed.length,
    rows: [printed.map((measure) => ownValue(measure, profile, fit))],
    footnote: `${ownValuesNote(fit)} These are not norms, and give no diagnosis.`,
  };
  return {
    title,
    note: `From ${counted(profile.moves, 'move')}, against a sample of ${counted(fit.participants, 'participant')}.`,
    sentences: [
      `${profile.participant} ${profileSentence(profile, fit)}.`,
      unprintedNote(fit),
    ].filter(Boolean),
    table: printed.length > 0 ? table : undefined,
  };
}

function peopleSection(analysis: ProfileAnalysis, page?: PageOfRows): Section {
  const { participants, by_condition, fit } = analysis;
  const shown = page
    ? participants.slice((page.page - 1) * page.size, page.page * page.size)
    : participants;
  const ifConditions = (cell: string): string[] => (by_condition.length > 1 ? [cell] : []);
  const printed = PROFILE_MEASURES.filter((measure) => fit && isPrinted(measure, fit));
  const words = ['Participant', ...ifConditions('Condition'), 'Profile'];
  const table = {
    headings: [...words, ...printed.map((measure) => WORDING[measure].label), 'Moves'],
    wordColumns: words.length,
    prose: true,
    sessions: shown.map(({ session }) => session),
    rows: shown.map((one) => [
      one.participant,
      ...ifConditions(one.condition ?? MISSING),
      profileSentence(one, fit),
      ...printed.map((measure) => ownValue(measure, one, fit)),
      count(one.moves),
    ]),
  };
  const note = [fit && printed.length > 0 ? ownValuesNote(fit) : '', unprintedNote(fit)]
    .filter(Boolean)
    .join(' ');
  const title = 'Each participant';
  return { title, page, exhibits: [{ title, note, wide: true, table }] };
}

function headlinesOf({ overall, fit }: ProfileAnalysis): Headline[] {
  if (!fit) return [];
  return PROFILE_MEASURES.map((measure) => ({
    label: WORDING[measure].label,
    value: WORDING[measure].format(overall[measure].value),
    note: WORDING[measure].meaning(fit.target),
  }));
}

function spreadOf(measure: ProfileMeasure, { participants, fit }: ProfileAnalysis): string {
  const [least, most] = extent(participants, (one) => one[measure]);
  const { format } = WORDING[measure];
  if (!isPrinted(measure, fit) || least === most) return MISSING;
  const capped = measure === 'horizon' && participants.some((one) => one.horizon_capped);
  return `${format(least ?? null)} to ${capped ? `${most}+` : format(most ?? null)}`;
}

function meansExhibit(analysis: ProfileAnalysis): Exhibit {
  const { overall, by_condition, fit } = analysis;
  const row = (label: string, cell: (measure: ProfileMeasure) => string): string[] => [
    label,
    ...PROFILE_MEASURES.map(cell),
  ];
  return {
    title: 'Means, with 95% intervals',
    wide: true,
    table: {
      headings: row('Group', (measure) => WORDING[measure].label),
      wordColumns: 1,
      rows: [
        ...(by_condition.length > 1 ? by_condition : []).map((means) =>
          row(conditionName(means.condition), (measure) => withInterval(measure, means[measure])),
        ),
        row('Everyone', (measure) => withInterval(measure, overall[measure])),
        row('Lowest to highest', (measure) => spreadOf(measure, analysis)),
        row('Split-half reliability', (measure) => decimal(fit?.reliability[measure]?.value)),
      ],
    },
  };
}

const TARGET_NOTES: Record<Target, string> = {
  subgoal:
    'The subgoal is to put the largest misplaced disk on its goal peg. People search until it is near enough to plan for.',
  goal: 'People search until the goal is near enough to plan for. That fits these moves better than planning for one disk at a time.',
};

function curveExhibits(analysis: ProfileAnalysis, target: Target): Exhibit[] {
  const { by_distance, by_position, conditions } = analysis;
  const series = conditions.map(conditionName);
  const chartOf = (
    points: readonly CurvePoint[],
    measure: string,
    groups: string,
  ): Exhibit['chart'] => ({
    kind: 'trend',
    data: {
      rows: points.map(({ condition, at, value, low, high }) => ({
        group: at,
        series: conditionName(condition),
        mean: 100 * (value ?? 0),
        low: low && 100 * low,
        high: high && 100 * high,
      })),
      axes: {
        measure: `${measure} (%)`,
        groups,
        domain: [0, 100],
        series,
        key: 'Mean and 95% interval',
      },
    },
  });
  return [
    {
      title: `Planning against distance from the ${target}`,
      note: TARGET_NOTES[target],
      chart: chartOf(by_distance, 'Chance of planning', `Moves from the ${target}`),
    },
    {
      title: 'Planning over trials',
      note: 'Harder problems lower the share, so a change of problems shows here as much as learning does.',
      chart: chartOf(by_position, 'Planned share', 'Trial position'),
    },
  ];
}

function notProfiledNote({ participants }: ProfileAnalysis): string {
  const morePegs = participants.reduce((trials, one) => trials + one.more_peg_trials, 0);
  const without = participants.filter(({ note }) => note !== null).length;
  const parts = [
    morePegs > 0 && `${counted(morePegs, 'trial')} with more than three pegs`,
    without > 0 && `${counted(without, 'participant')} with too few moves on three pegs`,
  ].filter((part) => part !== false);
  return parts.length > 0 ? `Not profiled: ${listed(parts)}.` : '';
}

function warningsOf({ fit, saved_fit, by_distance }: ProfileAnalysis): string[] {
  if (!fit || !saved_fit) return [];
  if (by_distance.every(({ at }) => Math.min(at, LONGEST_HORIZON) <= fit.farthest)) return [];
  return [
    'Some positions are harder than any in the saved fit, so skill may be shifted and horizons cut short. To compare the two samples, analyse them together.',
  ];
}

const methodOf = ({ target }: ProfileFit): string[] => [
  'A hidden Markov model gives each move a chance of having been planned. Planning makes a move that is closer to the goal, and searching makes any move.',
  `A person's horizon is the distance from the ${target} at which they are as likely to begin a plan as not.`,
  'Skill is how likely they would be to make a closer move on one standard set of positions, those of the four-disk puzzle. The planned share falls on harder problems, so compare blocks by skill.',
  'Each person is shrunk toward the group, the more so the fewer their moves. The model and its names are our own.',
];

function groupSections(analysis: ProfileAnalysis, { target }: ProfileFit): Section[] {
  const dots = [dotsExhibit(analysis, 'planned_share'), dotsExhibit(analysis, 'horizon')];
  const curves = curveExhibits(analysis, target);
  return [
    { title: 'The group', exhibits: [...dots, ...curves, meansExhibit(analysis)] },
    ...differenceSections(analysis),
    { title: 'Searching', exhibits: [searchingExhibit(analysis)] },
  ];
}

export function describeProfiles(analysis: ProfileAnalysis, page?: PageOfRows): Description {
  const { participants, fit, saved_fit, simulated, left_out } = analysis;
  const against = fit && saved_fit ? `, against a saved fit of ${count(fit.participants)}` : '';
  return {
    subject: `Profiles of ${counted(participants.length, 'participant')}${against}.`,
    simulated,
    warnings: warningsOf(analysis),
    leftOut: [leftOutNote(left_out), notProfiledNote(analysis)].filter(Boolean).join(' '),
    headlines: headlinesOf(analysis),
    sections: [
      ...(fit ? groupSections(analysis, fit) : []),
      ...(participants.length > 0 ? [peopleSection(analysis, page)] : []),
    ],
    method: fit ? methodOf(fit) : [],
  };
}

/** More rows than this would not fit on one screen. */
const MOST_LISTED = 4;

/** One screen of a terminal: a few people one by one, or else the group. */
export function describeProfilesBriefly(analysis: ProfileAnalysis): Description {
  const { participants, fit } = analysis;
  const findings = {
    title: '',
    sentences: [leadingFinding(analysis), ...searchingFindings(analysis), unprintedNote(fit)],
  };
  const isGroup = fit !== null && participants.length > MOST_LISTED;
  return {
    ...describeProfiles(analysis, { page: 1, size: 0, total: 0 }),
    ...(!isGroup && { headlines: [] }),
    sections: isGroup
      ? [{ title: 'The group', exhibits: [meansExhibit(analysis), findings] }]
      : [peopleSection(analysis, { page: 1, size: MOST_LISTED, total: participants.length })],
    method: ['--full lists each person and compares six fixed rules; --table profiles exports.'],
  };
}
