import { expect, test } from 'vitest';
import { typedNumber } from '../../../client/participant/steps/typed-number.ts';

test.each([
  ['7,5', 'en', 7.5],
  [' 7.5 ', 'de', 7.5],
  ['−3', 'en', -3],
  ['٢٥', 'ar', 25],
  ['２５', 'ja', 25],
  ['२५', 'hi', 25],
  ['৭.৫', 'bn', 7.5],
  ['๑๙', 'th', 19],
  ['၄၀', 'my', 40],
  ['𞥕𞥙', 'ff', 59],
  ['二〇', 'zh', 20],
  ['７。５', 'zh', 7.5],
  ['\u200e−۱٫۲۵۰', 'fa', -1.25],
  ['0,125', 'en', 0.125],
  ['1.250', 'en', 1.25],
  ['1,250', 'de', 1.25],
  ['1,250', 'en', Number.NaN],
  ['1.250', 'de', Number.NaN],
  ['7 or 8', 'en', Number.NaN],
])('%s in %s is %d', (typed, language, value) => {
  expect(typedNumber(typed, language)).toBe(value);
});
