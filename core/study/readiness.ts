// What a study itself can tell the checklist that comes before it opens.
import type { Study } from './study.ts';

export interface Readiness {
  has_consent: boolean;
  /** Codes and addresses that are still those of an example. */
  placeholders: string[];
  /** Its participants need no address but this computer's. */
  is_in_lab: boolean;
}

const PLACEHOLDER = /REPLACE|C0DE1234/;

/** Wherever they stand: a visit or a screening question can have a code of its own. */
function placeholdersIn(section: object): string[] {
  return Object.entries(section).flatMap(([key, value]: [string, unknown]) => {
    if (typeof value === 'object' && value !== null) return placeholdersIn(value);
    const isWayBack = typeof value === 'string' && /(code|url)$/.test(key);
    return isWayBack && PLACEHOLDER.test(value) ? value : [];
  });
}

export function readinessOf(study: Study): Readiness {
  const { conditions: _conditions, ...shared } = study;
  return {
    has_consent: study.consent !== null,
    placeholders: [...new Set(placeholdersIn(shared))],
    is_in_lab: study.recruiter.type === 'lab',
  };
}
