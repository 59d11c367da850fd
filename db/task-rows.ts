// The rows of researchers' own tasks: those that came in an outside log, and the fields of them all.
import type { SessionKind, TaskRow } from '../core/trial-log.ts';
import type { Database } from './database.ts';

/** The commonest fields get a column each. A task that invents a name for every row has more. */
const MAX_FIELDS = 300;

interface SavedField {
  name: string;
  type: 'number' | 'boolean' | 'text';
}

/** A log that is imported again may have grown, and never takes rows away. */
export function keepLoggedTasks(db: Database, session: number, rows: readonly TaskRow[]): void {
  db.sql(
    `UPDATE session_plans SET logged_tasks = ?
     WHERE session = ? AND coalesce(json_array_length(logged_tasks), 0) < ?`,
  ).run(JSON.stringify(rows), session, rows.length);
}

/** Every field that the study's tasks have saved, by name. It reads the logs of their sessions. */
export function listTaskFields(
  db: Database,
  study: string,
  kinds: readonly SessionKind[],
): SavedField[] {
  return db
    .sql<SavedField>(
      `WITH plans AS (
         SELECT session, blocks, logged_tasks FROM sessions JOIN session_plans ON session = id
         WHERE study = ? AND kind IN (SELECT value FROM json_each(?))
       ), task_rows (data) AS (
         SELECT body -> 'data' FROM plans JOIN events USING (session)
         WHERE instr(blocks, '"kind":"task"') AND body ->> 'type' = 'task_row'
         UNION ALL SELECT value FROM plans, json_each(logged_tasks)
       ), fields AS (
         SELECT key AS name, CASE
           WHEN min(type IN ('integer', 'real', 'null')) THEN 'number'
           WHEN min(type IN ('true', 'false', 'null')) THEN 'boolean' ELSE 'text' END AS type
         FROM task_rows, json_each(data) GROUP BY key ORDER BY count(*) DESC, key LIMIT ${MAX_FIELDS}
       )
       SELECT * FROM fields ORDER BY name`,
    )
    .all(study, JSON.stringify(kinds));
}
