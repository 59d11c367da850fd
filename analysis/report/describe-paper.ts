// The two paragraphs for a paper, as a section of the summary.
import type { Summary } from '../measures/summarise.ts';
import type { Section } from './description.ts';
import { paragraphsOf } from './paragraphs.ts';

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
