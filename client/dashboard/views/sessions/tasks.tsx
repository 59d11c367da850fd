// What a session did in the researcher's own tasks: each run, how it ended, and its rows.
import type { VNode } from 'preact';
import { counted, MISSING } from '../../../../analysis/wording.ts';
import { taskRunsOf, type TaskRun } from '../../../../core/procedure/task.ts';
import type { StoredSession } from '../../../../core/session.ts';
import type { TaskRow } from '../../../../core/trial-log.ts';
import { Card } from '../../components/layout.tsx';
import { Failure } from '../../components/notices.tsx';
import { Table } from '../../components/table.tsx';

const SHOWN_ROWS = 200;
const SHOWN_FIELDS = 20;
const SHOWN_CHARACTERS = 60;
/** These say little at a glance, so they come last. */
const LAST_FIELDS = ['trial_type', 'stimulus', 'trial_index', 'time_elapsed', 'plugin_version'];

const OUTCOMES: Record<TaskRun['outcome'], string> = {
  completed: 'completed',
  interrupted: 'interrupted, and started again',
  unfinished: 'not finished',
  error: 'stopped by an error',
  too_much_data: 'stopped, as it saved too much',
  skipped: 'skipped by the participant, after two tries',
};

function cellText(value: TaskRow[string] | undefined): string {
  const text = String(value ?? MISSING);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}

function Rows({ title, rows }: { title: string; rows: readonly TaskRow[] }): VNode {
  const summary = `${title}: ${counted(rows.length, 'row')}`;
  if (rows.length === 0) return <p>{summary}</p>;
  const shown = rows.slice(0, SHOWN_ROWS);
  const fields = [...new Set(shown.flatMap((row) => Object.keys(row)))].sort(
    (a, b) => LAST_FIELDS.indexOf(a) - LAST_FIELDS.indexOf(b),
  );
  return (
    <details>
      <summary>{summary}</summary>
      <Table
        label={title}
        rows={shown}
        columns={fields
          .slice(0, SHOWN_FIELDS)
          .map((heading) => ({ heading, cell: (row: TaskRow) => cellText(row[heading]) }))}
      />
      {(rows.length > SHOWN_ROWS || fields.length > SHOWN_FIELDS) && (
        <p class="muted">This is only a part. The tasks table, under Export, has it all.</p>
      )}
    </details>
  );
}

export function Tasks({ session }: { session: StoredSession }): VNode | null {
  const runs = taskRunsOf(session.events);
  if (runs.length === 0 && !session.logged_tasks) return null;
  return (
    <Card title="Other tasks">
      {session.logged_tasks && (
        <Rows title="Other plugins in the log" rows={session.logged_tasks} />
      )}
      {runs.map(({ block, run, outcome, rows, error }) => (
        <>
          <Rows title={`${block}, run ${run}, ${OUTCOMES[outcome]}`} rows={rows} />
          <Failure error={error} />
        </>
      ))}
    </Card>
  );
}
