// When an edit opens, pauses or closes its study.
import { STUDY_STATUSES, type StudyStatus } from '../study.ts';
import { readYaml } from './yaml.ts';

function writtenStatus(source: string): StudyStatus | null {
  const written = String(readYaml(source).yaml.get('status')).trim().toLowerCase();
  return STUDY_STATUSES.find((status) => status === written) ?? null;
}

/**
 * Null unless the edit writes a new `status`. So neither a change to something else nor a text
 * without that key, such as an old version, reopens a study.
 */
export function statusSetByEdit(before: string, after: string): StudyStatus | null {
  const status = writtenStatus(after);
  return status === writtenStatus(before) ? null : status;
}
