// The participants' results taken together, and what a reader should know before reporting them.
import { groups, sort } from 'd3-array';
import type { Sample } from '../measures/sample.ts';
import { meanOf, medianOf, total } from '../statistics/descriptive.ts';
import { conditionName, counted, decimal, listed } from '../wording.ts';
import { asPeriod } from './evidence.ts';
import type {
  GroupPeriod,
  GroupPhases,
  GroupStrategies,
  LabelCount,
  ParticipantStrategies,
  Period,
  Verdict,
} from './results.ts';
import { STRATEGY_NAMES, type StrategyName } from './strategies.ts';

/** A strategy that is among the best for this share of a group gets a note. */
const NEARLY_EVERYONE = 0.75;

type Participants = readonly ParticipantStrategies[];
type Unit = GroupStrategies['unit'];

function commonLabelNote(fitted: Participants, unit: Unit): string[] {
  const bestFor = (name: StrategyName): Participants =>
    fitted.filter(({ best }) => best.includes(name));
  const [common] = STRATEGY_NAMES.toSorted((a, b) => bestFor(b).length - bestFor(a).length);
  if (!common || common === 'random' || fitted.length < 2) return [];
  const group = bestFor(common);
  if (group.length < NEARLY_EVERYONE * fitted.length) return [];

  const adherences = group
    .flatMap(({ fits }) => fits.find((fit) => fit.strategy === common)?.adherence ?? [])
    .sort((a, b) => a - b);
  const range = `${decimal(adherences[0])} to ${decimal(adherences.at(-1))}`;
  return [
    `${common} is among the best for ${group.length} of ${fitted.length} ${unit}s, so the label says little about how they differ. Their adherence to it does: it runs from ${range} (median ${decimal(medianOf(adherences))}), where 0 is chance and 1 is every move.`,
  ];
}

function looseFitNote(fitted: Participants, unit: Unit): string[] {
  const loose = fitted.filter(
    ({ best: [winner], strength }) =>
      (winner === 'optimal' || winner === 'subgoaling') && strength !== 'firm',
  );
  if (loose.length === 0) return [];
  const wanderers = loose.filter(({ wandering: { best } }) => best.length > 0);
  const fitAnother = wanderers.filter(
    ({ wandering: { best } }) => best[0] !== 'optimal' && best[0] !== 'subgoaling',
  );
  return [
    `Optimal or subgoaling wins for ${counted(loose.length, unit)} that ${loose.length === 1 ? 'does' : 'do'} not follow it firmly. These two rules alone lead to the goal, so they win for anyone who finds the last few moves. In the wandering before each trial's final run, another strategy wins for ${fitAnother.length} of the ${wanderers.length} with enough such moves.`,
  ];
}

function planningTieNote(fitted: Participants, unit: Unit): string[] {
  const tied = fitted.filter(({ best }) => best.includes('optimal') && best.includes('subgoaling'));
  if (tied.length === 0) return [];
  return [
    `Optimal and subgoaling tie for ${counted(tied.length, unit)}. They make the same moves from most states, and from every state when the goal is a tower; only problems that separate them can tell them apart.`,
  ];
}

function coverageNote(participants: Participants, unit: Unit): string[] {
  const unfitted = participants.filter(
    ({ best, phases, more_peg_trials }) => best.length === 0 && more_peg_trials < phases.length,
  ).length;
  const morePegs = total(participants, (one) => one.more_peg_trials);
  const parts = [
    ...(morePegs > 0 ? [`${counted(morePegs, 'trial')} with more than three pegs`] : []),
    ...(unfitted > 0 ? [`${counted(unfitted, unit)} with too few moves`] : []),
  ];
  return parts.length > 0 ? [`Not fitted: ${listed(parts)}.`] : [];
}

function notesOn(participants: Participants, people: number, unit: Unit): string[] {
  const fitted = participants.filter(({ best }) => best.length > 0);
  const repeats = `There are ${participants.length} sessions of ${counted(people, 'participant')}. Each is fitted apart, and the counts are of sessions.`;
  return [
    ...(unit === 'session' ? [repeats] : []),
    ...commonLabelNote(fitted, unit),
    ...looseFitNote(fitted, unit),
    ...planningTieNote(fitted, unit),
    ...coverageNote(participants, unit),
  ];
}

function labelCounts(verdicts: readonly Pick<Verdict, 'best'>[]): LabelCount[] {
  const labels = verdicts.map(({ best }) => STRATEGY_NAMES.filter((name) => best.includes(name)));
  return groups(labels, String)
    .map(([, same]) => ({ best: same[0] ?? [], participants: same.length }))
    .sort((a, b) => b.participants - a.participants);
}

function acrossParticipants(periods: readonly Period[]): GroupPeriod[] {
  const fitted = periods.filter(({ best }) => best.length > 0);
  return groups(fitted, ({ period }) => period).map(([period, group]) => {
    const shareOf = (name: StrategyName): number =>
      total(group, ({ best }) => Number(best.includes(name)) / best.length) / group.length;
    const shares = Object.fromEntries(STRATEGY_NAMES.map((name) => [name, shareOf(name)]));
    return {
      period,
      participants: group.length,
      shares: shares as GroupPeriod['shares'],
      optimal_adherence: meanOf(group.map((one) => one.optimal_adherence)),
    };
  });
}

function phasesByPosition(participants: Participants): GroupPhases[] {
  const trials = participants.flatMap(({ phases }) => phases);
  return groups(trials, (trial) => trial.position)
    .map(([position, group]) => ({
      position,
      participants: group.length,
      wandering_moves: total(group, (trial) => trial.wandering_moves) / group.length,
      final_run: total(group, (trial) => trial.final_run) / group.length,
    }))
    .sort((a, b) => a.position - b.position);
}

function byCondition(participants: Participants, order: Sample['conditions']): GroupPeriod[] {
  const ordered = sort(participants, ({ condition }) => order.indexOf(condition));
  const periods = ordered.map((one) => asPeriod(conditionName(one.condition), one));
  return new Set(periods.map(({ period }) => period)).size > 1 ? acrossParticipants(periods) : [];
}

export function groupOf(
  participants: Participants,
  conditions: Sample['conditions'],
): GroupStrategies {
  const people = new Set(participants.map(({ participant }) => participant)).size;
  const unit = people < participants.length ? 'session' : 'participant';
  return {
    unit,
    labels: labelCounts(participants),
    notes: notesOn(participants, people, unit),
    by_condition: byCondition(participants, conditions),
    by_block: acrossParticipants(participants.flatMap((one) => one.by_block)),
    by_window: acrossParticipants(participants.flatMap((one) => one.by_window)).sort(
      (a, b) => Number.parseInt(a.period) - Number.parseInt(b.period),
    ),
    phases: phasesByPosition(participants),
  };
}
