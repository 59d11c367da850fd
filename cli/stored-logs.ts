// The flags of the commands that read a study's sessions from a database.
import { Option } from 'commander';
import { SESSION_KINDS, type SessionKind } from '../core/trial-log.ts';
import { selectStoredLogs } from '../lab/stored-logs.ts';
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
  const { study, kinds, counts } = selectStoredLogs(file, id, kind);
  if (kinds.includes('simulated')) tell('These sessions are simulated.');
  if (!kind && counts.real && counts.imported) {
    tell(
      `Together: ${counts.real} real and ${counts.imported} imported sessions. --kind picks one.`,
    );
  }
  for (const [other, count] of Object.entries(counts)) {
    if (kind || kinds.includes(other as SessionKind)) continue;
    tell(`Left out: ${other} sessions (${count}). --kind ${other} gives them.`);
  }
  return study;
}
