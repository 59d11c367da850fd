// The probes table: one row for each tone of a secondary task, and each sum of an interruption.
// The browser says what it presented and what was pressed; what was right is worked out here.
import type { GameEvent } from '../../core/events.ts';
import { lastSeenAt } from '../scoring/spans.ts';
import type { JudgedTrial, ScoredSession, SessionIdentity } from '../scoring/score.ts';
import { elapsed, reading } from '../statistics/descriptive.ts';
import {
  DESIGN_COLUMNS,
  PROVENANCE_COLUMNS,
  TRIAL_COLUMN,
  WHO_COLUMNS,
  flag,
  integer,
  number,
  optional,
  rowMaker,
  text,
  type ComputedColumns,
  type RowOf,
  type TableDefinition,
} from './columns.ts';
import { factorCells, type FactorCells } from './factors.ts';

type Stimulus = Extract<GameEvent, { type: 'tone' | 'sum' }>;
type Response = Extract<GameEvent, { type: 'tone_response' | 'sum_response' }>;

interface Probe {
  stimulus: Stimulus;
  response: Response | null;
  /** When the next stimulus, an interruption, a reload or the trial's end took its place. */
  until_ms: number;
}

interface ProbeSource extends JudgedTrial, Probe {
  who: SessionIdentity;
  probe: number;
}

/** A tone that was cut off sooner than this, or than the interval, cannot be said to be missed. */
const FAIR_CHANCE_MS = 1500;
/** Tones are this much closer than their interval at most, by the jitter of two clocks. */
const JITTER_MS = 50;

const ENDS_A_PROBE = ['tone', 'sum', 'interruption_start', 'interruption_end', 'resume'];

/** Pairs each stimulus with the first response before whatever ended it. */
function probesIn(events: readonly GameEvent[], end_ms: number): Probe[] {
  const probes: Probe[] = [];
  let open: Probe | null = null;
  // A tone is logged only once it has sounded, so a quick response can come first in the log.
  for (const event of events.toSorted((a, b) => a.time_ms - b.time_ms)) {
    if (open && ENDS_A_PROBE.includes(event.type)) {
      open.until_ms = lastSeenAt(event);
      open = null;
    }
    if (event.type === 'tone' || event.type === 'sum') {
      open = { stimulus: event, response: null, until_ms: end_ms };
      probes.push(open);
    } else if (open && event.type === `${open.stimulus.type}_response`) {
      open.response ??= event as Response;
    }
  }
  return probes;
}

function isTarget({ stimulus }: Probe): boolean {
  if (stimulus.type === 'tone') return stimulus.pitch === 'high';
  return stimulus.left + stimulus.right === stimulus.shown;
}

/** Whether the participant took it for a target. Null if they had no say. */
function saidYes({ stimulus, response, until_ms, log }: ProbeSource): boolean | null {
  if (response) return response.type === 'tone_response' || response.says_right;
  const interval_ms = (log.settings?.secondary?.every_s ?? Infinity) * 1000 - JITTER_MS;
  const hadChance = until_ms - stimulus.time_ms >= Math.min(FAIR_CHANCE_MS, interval_ms);
  return stimulus.type === 'tone' && hadChance ? false : null;
}

function outcomeOf(probe: ProbeSource): string | null {
  const yes = saidYes(probe);
  if (yes === null) return null;
  if (isTarget(probe)) return yes ? 'hit' : 'miss';
  return yes ? 'false_alarm' : 'correct_rejection';
}

const movesBefore = ({ judged, stimulus }: ProbeSource): JudgedTrial['judged'] =>
  judged.filter(({ move }) => (move.time_ms ?? 0) <= stimulus.time_ms);

const PROBE_COLUMNS = {
  ...WHO_COLUMNS,
  ...TRIAL_COLUMN,
  probe: { ...integer("The probe's number in the trial, from 1."), value: ({ probe }) => probe },
  task: {
    ...text('tones, or arithmetic for the sums of an interruption.'),
    value: ({ stimulus }) => (stimulus.type === 'tone' ? 'tones' : 'arithmetic'),
  },
  stimulus: {
    ...text('high or low, or the sum as it was shown.'),
    value: ({ stimulus: it }) =>
      it.type === 'tone' ? it.pitch : `${it.left} + ${it.right} = ${it.shown}`,
  },
  target: { ...flag('The tone was high, or the sum was right.'), value: isTarget },
  time_ms: {
    ...number("From the trial's onset to the probe's.", 'ms'),
    value: ({ stimulus }) => reading(stimulus.time_ms) ?? 0,
  },
  responded: { ...flag('There was a response.'), value: ({ response }) => response !== null },
  rt_ms: {
    ...optional(number("From the probe's onset to the first response.", 'ms')),
    value: ({ stimulus, response }) => elapsed(stimulus.time_ms, response?.time_ms ?? null),
  },
  outcome: {
    ...optional(
      text(
        'hit, miss, false_alarm or correct_rejection. Empty for an unanswered sum, and for a tone cut off too soon.',
      ),
    ),
    value: outcomeOf,
  },
  correct: {
    ...optional(flag('It was a hit or a correct rejection.')),
    value: (probe) => (saidYes(probe) === null ? null : saidYes(probe) === isTarget(probe)),
  },
  input: {
    ...optional(text('The device of the response.')),
    value: ({ response }) => response?.input ?? null,
  },
  after_move: {
    ...integer('The latest move before the probe, as the moves table numbers it, or 0.'),
    value: (probe) => movesBefore(probe).length,
  },
  distance: {
    ...integer('The distance to the goal at that time.', 'moves'),
    value: (probe) => movesBefore(probe).at(-1)?.after.distance ?? probe.structure.optimal_moves,
  },
  ...DESIGN_COLUMNS,
  ...PROVENANCE_COLUMNS,
} satisfies ComputedColumns<ProbeSource>;

const fillProbe = rowMaker<ProbeSource, typeof PROBE_COLUMNS>(PROBE_COLUMNS);

export type ProbeRow = RowOf<typeof PROBE_COLUMNS> & FactorCells;

export function probeRows(who: SessionIdentity, trial: JudgedTrial): ProbeRow[] {
  const { side_events = [], factors } = trial.log;
  return probesIn(side_events, trial.total_ms ?? 0).map((probe, index) =>
    Object.assign(fillProbe({ who, ...trial, ...probe, probe: index + 1 }), factorCells(factors)),
  );
}

export const probesTable: TableDefinition<ScoredSession> = {
  label: 'Probes',
  note: 'Tones and sums, with hits, false alarms and response times.',
  columns: PROBE_COLUMNS,
  factorsOf: 'trial',
  rowsOf: ({ trials }) => trials.flatMap(({ probes = [] }) => probes),
};
