// Knowing a trial again under other labels: another session's name, condition, visit or number.
//
// Only times can show that two trials are one, as many people, and many attempts, make the same
// moves. Where there are none, or the person differs, a likeness is reported and nothing is merged.
import { createHash } from 'node:crypto';
import { foldedId } from '../analysis/logs/sessions.ts';
import {
  continues,
  joinTrials,
  type LoggedMove,
  type SessionLog,
  type TrialLog,
} from '../core/trial-log.ts';

/** The first release gave these IDs to everyone from JATOS, and from a link without an ID. */
const SHARED_IDS = ['data', 'anonymous'];
/** Fewer times than this, or whole seconds, can be equal by chance. */
const TELLING_TIMES = 3;

/** Zero where the log does not say. */
const timeOf = ({ time_ms, latency_ms }: LoggedMove): number => time_ms ?? latency_ms ?? 0;

const isTimed = ({ moves }: TrialLog): boolean => moves.some((move) => timeOf(move) !== 0);

function areTelling(trials: readonly TrialLog[]): boolean {
  const times = trials.flatMap(({ moves }) => moves.map(timeOf));
  return times.filter((time) => time % 1000 !== 0).length >= TELLING_TIMES;
}

/** Under one number, one of the two may have been saved before the trial was over. */
function isSameTrial(one: TrialLog, other: TrialLog): boolean {
  if (one.pegs !== other.pegs) return false;
  if (one.trial === other.trial) return continues(one, other) || continues(other, one);
  return isTimed(one) && isTimed(other) && continues(one, other) && continues(other, one);
}

/** Whether the log repeats timed trials of a stored session, and not just by chance. */
export function repeats(trials: readonly TrialLog[], stored: readonly TrialLog[]): boolean {
  const timed = stored.filter(isTimed);
  const shared = trials.filter((log) => isTimed(log) && timed.some((it) => isSameTrial(it, log)));
  if (shared.length === 0) return false;
  const others = trials.filter((log) => !shared.includes(log));
  return areTelling(shared) || joinTrials(stored, others).kind !== 'conflict';
}

/** The trials that a stored session lacks, and the longer copies of those that it has. */
export function against(
  trials: readonly TrialLog[],
  stored: readonly TrialLog[],
): { unknown: TrialLog[]; longer: TrialLog[] } {
  const [unknown, longer]: [TrialLog[], TrialLog[]] = [[], []];
  // A stored trial that the log has under its own number accounts for no other of the log's.
  const unclaimed = stored.filter(
    (each) => !trials.some((log) => log.trial === each.trial && isSameTrial(each, log)),
  );
  for (const log of trials) {
    const namesake = stored.filter(({ trial }) => trial === log.trial);
    const known = [...namesake, ...unclaimed].find((each) => isSameTrial(each, log));
    if (!known) unknown.push(log);
    else if (log.moves.length > known.moves.length) longer.push(log);
  }
  return { unknown, longer };
}

type Played = Pick<SessionLog, 'participant' | 'kind' | 'trials'>;

/** A study's sessions, by what was played in them. */
export interface PlayIndex {
  add: (code: string, log: Played) => void;
  /** The codes of the person's sessions that may have one of the log's timed trials. */
  candidatesFor: (log: Played) => string[];
  /** Says so if a session is like the log throughout, though not provably a copy. */
  likenessOf: (log: Played) => string | null;
}

/** A trial's first time is the same in every copy, however far the trial had got. */
function openingsOf({ trials, kind }: Played, id: string): string[] {
  return trials.flatMap(({ start, goal, moves }) => {
    const first = moves.map(timeOf).find((time) => time !== 0);
    if (first === undefined) return [];
    return `${kind === 'simulated'} ${id} ${start} ${goal} ${Math.round(first)}`;
  });
}

function digestOf({ trials }: Played, detail: (move: LoggedMove) => string | number): string {
  const played = trials.map(({ start, goal, moves }) => start + goal + moves.map(detail).join());
  return createHash('sha256').update(played.join('\n')).digest('base64');
}

const byMoves = (log: Played): string =>
  foldedId(log.participant) + digestOf(log, ({ from, to }) => from + to);
const byTimes = (log: Played): string => digestOf(log, (move) => Math.round(timeOf(move)));

export function playIndex(): PlayIndex {
  const codes = new Map<string, Set<string>>();
  const sameMoves = new Map<string, { isTimed: boolean }>();
  const sameTimes = new Map<string, string>();
  return {
    add(code, log) {
      for (const opening of openingsOf(log, foldedId(log.participant))) {
        codes.set(opening, (codes.get(opening) ?? new Set<string>()).add(code));
      }
      sameMoves.set(byMoves(log), { isTimed: log.trials.some(isTimed) });
      if (areTelling(log.trials)) sameTimes.set(byTimes(log), log.participant);
    },
    candidatesFor(log) {
      const ids = [foldedId(log.participant), ...(areTelling(log.trials) ? SHARED_IDS : [])];
      const openings = ids.flatMap((id) => openingsOf(log, id));
      return [...new Set(openings.flatMap((opening) => [...(codes.get(opening) ?? [])]))];
    },
    likenessOf(log) {
      const other = sameTimes.get(byTimes(log));
      if (other !== undefined) return `${log.participant} has the same moves and times as ${other}`;
      const earlier = sameMoves.get(byMoves(log));
      if (!earlier || (earlier.isTimed && log.trials.some(isTimed))) return null;
      return `${log.participant} has the same moves in another session, and no times tell them apart`;
    },
  };
}
