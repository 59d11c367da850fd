// The two paragraphs for a paper, from a summary. They stand apart from their section, whose type
// would make the library's users need the chart library's types.
import type { Summary } from '../measures/summarise.ts';
import { methodsParagraph } from './paper-methods.ts';
import { resultsParagraph } from './paper-results.ts';

export interface Paragraphs {
  methods: string;
  results: string;
}

/** Null while there is no test trial. Square brackets mark what the authors must add or check. */
export function paragraphsOf(summary: Summary): Paragraphs | null {
  if (summary.overall.trials === 0) return null;
  return { methods: methodsParagraph(summary), results: resultsParagraph(summary) };
}
