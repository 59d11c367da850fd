// The two paragraphs for a paper, from a summary.
import type { Summary } from '../measures/summarise.ts';
import type { Section } from './description.ts';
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

export function paperSection(summary: Summary): Section {
  const paragraphs = paragraphsOf(summary);
  const exhibits = paragraphs && [
    {
      title: 'Methods paragraph',
      note: "A draft. Fill in or delete what is in square brackets, and add ethical approval, who the participants were, and Hanoi Lab's version.",
      paragraph: paragraphs.methods,
    },
    {
      title: 'Results paragraph',
      note: 'A draft. What it reports was chosen by the design, and not by what came out significant.',
      paragraph: paragraphs.results,
    },
  ];
  return { title: 'For the paper', exhibits: exhibits ?? [] };
}
