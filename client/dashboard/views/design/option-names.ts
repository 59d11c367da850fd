// What a researcher reads in place of a value of the study file, such as “Every move”.
import { words } from '../../../../analysis/wording.ts';
import { RECRUITERS } from '../../../../core/recruiters/recruiters.ts';
import { flagLabel } from '../../components/labels.tsx';

const NAMES = new Map([
  ...Object.entries(RECRUITERS).map(([type, { name }]) => [type, name] as const),
  ['open', 'Open'],
  ['true', 'Yes'],
  ['false', 'No'],
  ['ltr', 'Left to right'],
  ['rtl', 'Right to left'],
  ['multi-select', 'Multi-select'],
  ['hidden', flagLabel('hidden')],
]);

export const optionName = (option: string): string =>
  NAMES.get(option) ?? words(option.replace(/_ms$/, '').replace(/\b-/g, ' '));
