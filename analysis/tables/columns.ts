// What a table is made of, and the columns that several tables share.
import type { ReceivedEvent, Session, StoredSession } from '../../core/session.ts';
import type { Study } from '../../core/study/study.ts';
import type { TrialLog } from '../../core/trial-log.ts';
import type { SessionIdentity } from '../scoring/score.ts';

export type Cell = string | number | boolean | null;
export type Row = Record<string, Cell>;

interface CellTypes {
  text: string;
  integer: number;
  number: number;
  boolean: boolean;
}

export interface Column {
  type: keyof CellTypes;
  meaning: string;
  unit?: string;
  /** The cell may be empty. */
  optional?: true;
}

/** Columns by name, in the order in which they are written. */
export type Columns = Record<string, Column>;

export type RowOf<Defined extends Columns> = {
  -readonly [Name in keyof Defined]:
    | CellTypes[Defined[Name]['type']]
    | (Defined[Name] extends { optional: true } ? null : never);
};

/** A column with the function that fills it. Only an optional column's may return null. */
type ComputedColumn<Source> = {
  [Type in keyof CellTypes]: Column & { type: Type } & (
      | { value: (source: Source) => CellTypes[Type] }
      | { value: (source: Source) => CellTypes[Type] | null; optional: true }
    );
}[keyof CellTypes];

export type ComputedColumns<Source> = Record<string, ComputedColumn<Source>>;

/** The function that fills a row of these columns. */
export function rowMaker<Source, Defined extends Columns>(
  columns: Defined & ComputedColumns<Source>,
): (source: Source) => RowOf<Defined> {
  const entries = Object.entries<ComputedColumn<Source>>(columns).map(([name, { value }]) => ({
    name,
    value,
  }));
  // Filling a copy of a blank row is several times faster than adding keys one by one.
  const blank: Row = Object.fromEntries(entries.map(({ name }) => [name, null]));
  return (source) => {
    const row = { ...blank };
    for (const { name, value } of entries) row[name] = value(source);
    return row as RowOf<Defined>;
  };
}

/** What a writer takes. Rows may be produced lazily, and are read once. */
export interface Table {
  name: string;
  columns: Columns;
  /** Rows that arrive several at a time save a promise a row. */
  rows: Iterable<Row> | AsyncIterable<Row | Row[]>;
}

/** Every export format, the dashboard, the codebook and the docs are made from this. */
export interface TableDefinition<Source> {
  label: string;
  /** One sentence, for someone who is choosing a table. */
  note: string;
  columns: Columns;
  /** Written only when asked for, as they can identify a person. */
  recruiterColumns?: Columns;
  /** The columns that depend on the design, such as one for each question. */
  studyColumns?: (versions: readonly Study[]) => Columns;
  /** It has a column for each factor: all of a trial's, or those that a whole session has. */
  factorsOf?: 'trial' | 'session';
  /** One session's rows. */
  rowsOf: (source: Source) => Row[];
}

/** A session in a lab's database. Each part is read only if the table asks for it. */
export interface SessionSource {
  session: Session;
  /** The version that it ran. Null if it came from a log. */
  study: Study | null;
  /** Null if the session has been deleted since it was listed. */
  stored: () => StoredSession | null;
  received: () => ReceivedEvent[];
}

type Plain<Type> = { type: Type; meaning: string; unit?: string };

export const text = (meaning: string): Plain<'text'> => ({ type: 'text', meaning });
export const flag = (meaning: string): Plain<'boolean'> => ({ type: 'boolean', meaning });
export const integer = (meaning: string, unit?: string): Plain<'integer'> => ({
  type: 'integer',
  meaning,
  unit,
});
export const number = (meaning: string, unit?: string): Plain<'number'> => ({
  type: 'number',
  meaning,
  unit,
});

export function optional<Defined extends Column>(column: Defined): Defined & { optional: true } {
  return { ...column, optional: true };
}

export const WHO_COLUMNS = {
  session: { ...optional(text("The session's code.")), value: ({ who }) => who.session },
  participant: {
    ...text('A generated participant code, or the ID in an outside log.'),
    value: ({ who }) => who.participant,
  },
  condition: {
    ...optional(text("The participant's condition.")),
    value: ({ who }) => who.condition,
  },
} satisfies ComputedColumns<{ who: SessionIdentity }>;

export const TRIAL_COLUMN = {
  trial: {
    ...integer(
      "The trial's number in the session's plan, from 1. It rises in the order played, with gaps for attempts, rounds and staircase levels that were not needed; the trials table's position has none.",
    ),
    value: ({ log }) => log.trial,
  },
} satisfies ComputedColumns<{ log: TrialLog }>;

export const PROBLEM_COLUMNS = {
  start: {
    ...text('The start state: one peg letter a disk, largest disk first.'),
    value: ({ log }) => log.start,
  },
  goal: { ...text('The goal state.'), value: ({ log }) => log.goal },
  pegs: { ...integer('The number of pegs.'), value: ({ log }) => log.pegs },
} satisfies ComputedColumns<{ log: TrialLog }>;

export const DESIGN_COLUMNS = {
  block: { ...optional(text("The block's name.")), value: ({ log }) => log.block ?? null },
  practice: {
    ...flag('The trial is practice, which summaries leave out.'),
    value: ({ log }) => log.practice ?? false,
  },
  attempt: {
    ...optional(integer('Which attempt at the problem this trial is, from 1.')),
    value: ({ log }) => log.attempt ?? null,
  },
} satisfies ComputedColumns<{ log: TrialLog }>;

export const PROVENANCE_COLUMNS = {
  session_label: {
    ...optional(text('What an imported log called the session, such as pre or post.')),
    value: ({ who }) => who.session_label ?? null,
  },
  kind: {
    ...optional(text('Where the session came from: real, preview, simulated or imported.')),
    value: ({ who }) => who.kind ?? null,
  },
  study_version: {
    ...optional(integer('The version of the study that the session ran.')),
    value: ({ who }) => who.study_version ?? null,
  },
  excluded: {
    ...flag('The researcher has excluded the session, which summaries leave out.'),
    value: ({ who }) => who.excluded ?? false,
  },
  visit: {
    ...optional(text("Which of the person's visits the session is.")),
    value: ({ who }) => who.visit ?? null,
  },
} satisfies ComputedColumns<{ who: SessionIdentity }>;

export const DAYS_COLUMN = {
  days_since_last_visit: {
    ...optional(
      number("From the end of the person's visit before to the start of this one.", 'days'),
    ),
    value: ({ who }) => who.days_since_last_visit ?? null,
  },
} satisfies ComputedColumns<{ who: SessionIdentity }>;

/** These come last, so that the columns of the first release keep their positions. */
export const ADAPTIVE_COLUMNS = {
  round: {
    ...optional(integer('Which round of a block that repeats, from 1.')),
    value: ({ log }) => log.round ?? null,
  },
  level_reached: {
    ...optional(
      integer("Where the staircase stood after this problem: the next one's minimum.", 'moves'),
    ),
    value: ({ log }) => log.level_reached ?? null,
  },
  problem_verdict: {
    ...optional(text("On a problem's last attempt: passed, failed or undecided.")),
    value: ({ log }) => log.problem_verdict ?? null,
  },
} satisfies ComputedColumns<{ log: TrialLog }>;

const BATCH_ROWS = 250;

/** Rows a few hundred at a time, for a writer to make one chunk of. */
export async function* batchesOf(rows: Table['rows']): AsyncGenerator<Row[]> {
  const batch: Row[] = [];
  if (Symbol.iterator in rows) {
    for (const row of rows) if (batch.push(row) >= BATCH_ROWS) yield batch.splice(0);
  } else {
    for await (const arrived of rows) {
      for (const row of Array.isArray(arrived) ? arrived : [arrived]) batch.push(row);
      if (batch.length >= BATCH_ROWS) yield batch.splice(0);
    }
  }
  if (batch.length > 0) yield batch;
}
