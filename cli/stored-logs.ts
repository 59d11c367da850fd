import { Option } from 'commander';
import { SESSION_KINDS, type SessionKind, type SessionLog } from '../core/trial-log.ts';
import { openDatabase } from '../db/database.ts';
import { countSessionsByKind, defaultKinds, readStoredLogs } from '../db/session-reader.ts';
import { requireStudy } from '../db/studies.ts';
import { tell } from './output.ts';

export const studyOption = (): Option =>
  new Option('--study <id>', 'the study, if the database has several');

export const kindOption = (): Option =>
  new Option(
    '--kind <kind>',
    "only these sessions (default: people's, or the simulated ones while there are no others)",
  ).choices(SESSION_KINDS);

/** Finds the study, and says which of its sessions are not people's or are left out. */
export function announceStudy(file: string, id?: string, kind?: SessionKind): string {
  const db = openDatabase(file, { mode: 'read' });
  try {
    const study = requireStudy(db, id).id;
    const kinds: string[] = kind ? [kind] : defaultKinds(db, study);
    if (kinds.includes('simulated')) tell('These sessions are simulated.');
    const counts = countSessionsByKind(db, study);
    if (!kind && counts.real && counts.imported) {
      tell(
        `Together: ${counts.real} real and ${counts.imported} imported sessions. --kind picks one.`,
      );
    }
    for (const [other, count] of Object.entries(counts)) {
      if (kind || kinds.includes(other)) continue;
      tell(`Left out: ${other} sessions (${count}). --kind ${other} gives them.`);
    }
    return study;
  } finally {
    db.close();
  }
}

export function readStudyLogs(file: string, id?: string, kind?: SessionKind): Iterable<SessionLog> {
  return readStoredLogs(file, announceStudy(file, id, kind), kind);
}
