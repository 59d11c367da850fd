// What the page keeps in the browser. Participants' browsers hold these entries from one release to
// the next, so their names and shapes never change:
//
//   ticket:IDENTITY     an enrolment, with its identity under `slot`
//   session:SESSION     the session's plan
//   event:SESSION:SEQ   one event
//   results:SESSION     the plan and the events of a session that is finished and saved
//   draft:SESSION       what has been typed into a form that is not sent yet
//   tab:SESSION         which tab is playing
//
// They are in localStorage, not IndexedDB, because a write must be done before the page can go
// away. Where that is blocked or full, they go into the tab's history entry, which still outlives a
// reload. Nothing here throws.
import type {
  CompletionReply,
  Receipt,
  SessionPlan,
  StartRequest,
} from '../../core/api/participant.ts';
import type { SessionEvent } from '../../core/events.ts';
import { comparableId } from '../../core/recruiters/ids.ts';
import { planWithDefaults } from '../../core/study/defaults.ts';
import type { EventStore } from './queue.ts';

/** One participant's key to their session, and what they started it with. */
export interface Enrolment {
  /** Whose it is: `id:p07`, `open` in a study without IDs, or a preview, re-entry or personal link. */
  identity: string;
  /** After a re-entry: the identity of the participant's usual link, which leads here too. */
  alias?: string;
  request: StartRequest;
  /** Known once the server has answered. */
  session?: string;
  /** From which the server can rebuild the session, if a restored backup lacks it. */
  receipt?: Receipt;
  /** The participant has asked to withdraw, whether or not the server has heard. */
  withdrawing?: boolean;
  /** They had finished when they asked, so their events must reach the server first. */
  finished?: boolean;
  /** Once earned, it is not taken back by withdrawing. */
  completion?: CompletionReply;
}

type StoredEnrolment = Omit<Enrolment, 'identity'> & { slot: string };

/** The tab's history entry. */
interface TabState {
  /** The identity of the participant in this tab. */
  slot: string | null;
  /** The entries that localStorage did not take, as JSON. */
  overflow: Record<string, string>;
}

/** A finished session, kept in case a restored backup lacks it. */
interface Results {
  plan: SessionPlan;
  events: readonly SessionEvent[];
}

/** Each study has its own names, also where two servers share a host under different paths. */
const PREFIX = `hanoi-lab:${location.pathname}:`;

const tab: TabState = { slot: null, overflow: {}, ...(history.state as Partial<TabState> | null) };

function attempt<Result>(action: () => Result): Result | null {
  try {
    return action();
  } catch {
    return null;
  }
}

function saveTab(): void {
  attempt(() => history.replaceState(tab, ''));
}

function read<Value>(name: string): Value | null {
  return attempt(() => {
    const json = tab.overflow[name] ?? localStorage.getItem(PREFIX + name);
    return json === null ? null : (JSON.parse(json) as Value);
  });
}

/** The server has these, so they give way to a session in play, of any study. */
function dropAllResults(): void {
  for (const key of Object.keys(localStorage))
    if (/^hanoi-lab:.*:results:\w+$/.test(key)) localStorage.removeItem(key);
}

/** Writes where other tabs and later page loads can see it. False if that is not possible. */
function writeShared(name: string, value: unknown): boolean {
  const json = JSON.stringify(value);
  function store(): boolean {
    attempt(() => localStorage.setItem(PREFIX + name, json));
    return attempt(() => localStorage.getItem(PREFIX + name)) === json;
  }
  if (store()) return true;
  attempt(dropAllResults);
  return store();
}

function write(name: string, value: unknown): void {
  const shared = writeShared(name, value);
  if (shared && !(name in tab.overflow)) return;
  if (shared) delete tab.overflow[name];
  else tab.overflow[name] = JSON.stringify(value);
  saveTab();
}

function namesStartingWith(start: string): string[] {
  const shared = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  const names = new Set([...shared, ...Object.keys(tab.overflow)]);
  return [...names].filter((name) => name.startsWith(start));
}

function remove(names: readonly string[]): void {
  for (const name of names) {
    attempt(() => localStorage.removeItem(PREFIX + name));
    delete tab.overflow[name];
  }
  if (names.length > 0) saveTab();
}

/** Unlike `randomUUID`, `getRandomValues` exists on plain HTTP too. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** `P07` and `p07` are one person. In a study without IDs, a browser is one person. */
export const identityOfId = (id: string | null): string =>
  id === null ? 'open' : `id:${comparableId(id)}`;

export const identityOfToken = (token: string): string => `return:${token}`;

/** The first release stored an ID as it was written. */
const isSame = (stored: string | undefined, identity: string | null): boolean =>
  stored === identity ||
  (stored?.startsWith('id:') === true && identityOfId(stored.slice(3)) === identity);

export function tabIdentity(): string | null {
  return tab.slot;
}

export function setTabIdentity(identity: string | null): void {
  tab.slot = identity;
  saveTab();
}

export function allEnrolments(): Enrolment[] {
  return namesStartingWith('ticket:')
    .flatMap((name) => read<StoredEnrolment>(name) ?? [])
    .map(({ slot: identity, ...rest }) => ({ identity, ...rest }));
}

export function savedEnrolment(identity: string | null): Enrolment | null {
  const all = allEnrolments();
  const reentered = all.find((each) => isSame(each.alias, identity));
  return (
    reentered ??
    all.find((each) => each.identity === identity) ??
    all.find((each) => isSame(each.identity, identity)) ??
    null
  );
}

export function saveEnrolment({ identity, ...rest }: Enrolment): void {
  const earlier = savedEnrolment(rest.alias ?? null);
  // The key of an earlier re-entry opens nothing now.
  if (earlier?.alias !== undefined && earlier.identity !== identity) forgetEnrolment(earlier);
  write(`ticket:${identity}`, { slot: identity, ...rest } satisfies StoredEnrolment);
}

/** Does nothing if another tab has since saved its own enrolment for this identity. */
export function forgetEnrolment({ identity, request }: Enrolment): void {
  if (savedEnrolment(identity)?.request.key === request.key) remove([`ticket:${identity}`]);
}

/** A copy from which to resume when the server cannot be reached. */
export function savePlan(plan: SessionPlan): void {
  writeShared(`session:${plan.session}`, plan);
}

/** An earlier release may have saved it. */
export function savedPlan(session: string): SessionPlan | null {
  const plan = read<SessionPlan>(`session:${session}`);
  return plan && { ...plan, ...planWithDefaults(plan) };
}

/** The values of a form's inputs. `form` tells it from the session's other forms. */
export interface Draft {
  form: string;
  values: (string | boolean)[];
  /** The wall clock when it first appeared. */
  shownAtMs: number;
  /** From then to the last change of each answer. */
  times: Record<string, number>;
}

/** Never in the history entry: browsers limit how often that is written, and events need it more. */
export function saveDraft(session: string, draft: Draft | null): void {
  if (draft) writeShared(`draft:${session}`, draft);
  else remove([`draft:${session}`]);
}

export function savedDraft(session: string): Draft | null {
  return read<Draft>(`draft:${session}`);
}

/** One entry an event, so that a write costs the same however long the session is. */
export function storedEvents(session: string): EventStore & { removeUpTo(seq: number): void } {
  const start = `event:${session}:`;
  const seqOf = (name: string): number => Number(name.slice(start.length));
  const removeUpTo = (seq: number): void =>
    remove(namesStartingWith(start).filter((name) => seqOf(name) <= seq));

  return {
    load: () =>
      namesStartingWith(start)
        .flatMap((name) => read<SessionEvent>(name) ?? [])
        .sort((a, b) => a.seq - b.seq),
    put: (event) => write(start + event.seq, event),
    // Keeps the history entry small. Browsers limit its writes, so this is saved with the next event.
    // The latest event stays, so that a log with events missing never looks complete.
    acknowledge(seq) {
      for (const name of Object.keys(tab.overflow)) {
        if (name.startsWith(start) && seqOf(name) < seq) delete tab.overflow[name];
      }
    },
    clear: () => removeUpTo(Infinity),
    removeUpTo,
  };
}

/** Removes all that the browser has of a session, but for its enrolment. */
export function forgetSession({ session }: Enrolment): void {
  if (session === undefined) return;
  storedEvents(session).clear();
  remove([`session:${session}`, `results:${session}`, `tab:${session}`, `draft:${session}`]);
}

/** Events that another browser played, so that this one has the whole log if the server loses it. */
export function saveServerEvents(session: string, events: readonly SessionEvent[]): void {
  for (const event of events) {
    const name = `event:${session}:${event.seq}`;
    if (read(name) === null) writeShared(name, event);
  }
}

export function keepResults(plan: SessionPlan, events: readonly SessionEvent[]): void {
  write(`results:${plan.session}`, { plan, events } satisfies Results);
}

/** Of every visit to this study. */
export function forgetResults(): void {
  remove(namesStartingWith('results:'));
}

/** Makes any kept results the session's stored plan and events again, in this tab. */
export function unpackResults({ session }: Enrolment): void {
  const results = read<Results>(`results:${session}`);
  if (!results) return;
  tab.overflow[`session:${session}`] = JSON.stringify(results.plan);
  for (const event of results.events)
    tab.overflow[`event:${session}:${event.seq}`] = JSON.stringify(event);
}

export function forgetEnrolmentAndSession(enrolment: Enrolment): void {
  forgetSession(enrolment);
  forgetEnrolment(enrolment);
}

/**
 * Of two tabs on one session, the newer plays. Returns a check of whether another tab has claimed
 * the session since. Web Locks would do this, but need HTTPS. Where storage is blocked, tabs cannot
 * see each other, and the server's conflict check guards the log.
 */
export function claimForThisTab(session: string): () => boolean {
  const name = `tab:${session}`;
  const token = randomKey();
  const claimed = writeShared(name, token);
  return () => claimed && (read(name) ?? token) !== token;
}
