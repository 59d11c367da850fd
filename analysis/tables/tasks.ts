// The tasks table: one row for each jsPsych trial of a researcher's own task, or of another plugin
// in an imported log. What a task saves is up to it, so its fields are found in the data.
import { taskRunsOf, type TaskRun } from '../../core/procedure/task.ts';
import { identityOf, type StoredSession } from '../../core/session.ts';
import type { TaskRow } from '../../core/trial-log.ts';
import type { SessionIdentity } from '../scoring/score.ts';
import {
  PROVENANCE_COLUMNS,
  WHO_COLUMNS,
  flag,
  integer,
  optional,
  rowMaker,
  text,
  type Column,
  type Columns,
  type ComputedColumns,
  type Row,
  type SessionSource,
  type TableDefinition,
} from './columns.ts';
import { FACTOR_PREFIX, factorCells, factorColumns } from './factors.ts';

/** A field that tasks have saved, with the one type that fits all its values. */
export interface TaskField {
  name: string;
  type: Column['type'];
}

interface TaskRowSource {
  who: SessionIdentity;
  /** Null in an imported log. */
  run: TaskRun | null;
  module: string | null;
  index: number;
  data: TaskRow;
}

const TASK_COLUMNS = {
  ...WHO_COLUMNS,
  block: {
    ...optional(text("The block's name. Empty in an imported log.")),
    value: ({ run }) => run?.block ?? null,
  },
  task_file: { ...optional(text("The task's module.")), value: ({ module }) => module },
  run: {
    ...optional(integer('Which run of the task, from 1. A reload starts it again.')),
    value: ({ run }) => run?.run ?? null,
  },
  restarted: {
    ...flag('The task had been begun before, so the participant may have seen this already.'),
    value: ({ run }) => (run?.run ?? 1) > 1,
  },
  run_outcome: {
    ...optional(
      text(
        'How the run ended: completed, interrupted (another followed), unfinished, error or too_much_data.',
      ),
    ),
    value: ({ run }) => run?.outcome ?? null,
  },
  row: { ...integer("The row's number in its run, from 1."), value: ({ index }) => index + 1 },
  row_json: {
    ...text('All that the trial saved, as JSON.'),
    value: ({ data }) => JSON.stringify(data),
  },
  ...PROVENANCE_COLUMNS,
} satisfies ComputedColumns<TaskRowSource>;

const KNOWN_FIELDS = new Map<string, Pick<Column, 'meaning' | 'unit'>>(
  Object.entries({
    trial_type: { meaning: 'The jsPsych plugin that ran the trial.' },
    trial_index: { meaning: "jsPsych's number for the trial, from 0." },
    plugin_version: { meaning: "The plugin's version." },
    time_elapsed: { meaning: "From the start of jsPsych's run to the trial's end.", unit: 'ms' },
    rt: { meaning: 'The response time, as the plugin measured it.', unit: 'ms' },
    response: {
      meaning: "The key, the button's index or the answers, unless the task recoded it.",
    },
    stimulus: { meaning: "What was shown: HTML, or a file's path." },
    cut_fields: {
      meaning: 'The fields that were cut short or left out, as the row was too large.',
    },
  }),
);

/** A field keeps its name, unless the table has a column like that of its own. */
function columnOf(field: string): string {
  const isTaken = Object.hasOwn(TASK_COLUMNS, field) || field.startsWith(FACTOR_PREFIX);
  return isTaken || !/^\p{L}/u.test(field) || field.startsWith('data_') ? `data_${field}` : field;
}

export function taskFieldColumns(fields: readonly TaskField[]): Columns {
  return Object.fromEntries(
    fields.map(({ name, type }) => [
      columnOf(name),
      optional({ type, meaning: `What the task saved as "${name}".`, ...KNOWN_FIELDS.get(name) }),
    ]),
  );
}

const fillRow = rowMaker<TaskRowSource, typeof TASK_COLUMNS>(TASK_COLUMNS);

function taskRows(stored: StoredSession): Row[] {
  const who = identityOf(stored);
  function rowsOfRun(rows: readonly TaskRow[], run: TaskRun | null): Row[] {
    const block = stored.blocks.find(({ name }) => name === run?.block);
    return rows.map((data, index) => ({
      ...fillRow({ who, run, module: block?.task ?? null, index, data }),
      ...factorCells(block?.factors),
      ...Object.fromEntries(Object.entries(data).map(([name, value]) => [columnOf(name), value])),
    }));
  }
  return [
    ...rowsOfRun(stored.logged_tasks ?? [], null),
    ...taskRunsOf(stored.events).flatMap((run) => rowsOfRun(run.rows, run)),
  ];
}

export const tasksTable: TableDefinition<SessionSource> = {
  label: 'Tasks',
  note: 'One row for each trial of your own jsPsych tasks, with a column for each field they save.',
  columns: TASK_COLUMNS,
  studyColumns(versions) {
    const blocks = versions.flatMap(({ conditions }) => conditions.flatMap((each) => each.blocks));
    return factorColumns(blocks.flatMap(({ task, factors }) => (task ? Object.keys(factors) : [])));
  },
  rowsOf(source) {
    const stored = source.stored();
    return stored ? taskRows(stored) : [];
  },
};
