import { asciiDigit } from '../../../core/recruiters/ids.ts';

const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;
const MAY_BE_THOUSANDS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;

/** Chinese and Japanese keyboards give these, which Unicode does not count as digits. */
const HAN_DIGITS = '〇一二三四五六七八九';

/**
 * A number in any script's digits, with either decimal mark, or NaN. A number input would not do:
 * it drops the mark that the browser's own language lacks, so that 7,5 becomes 75.
 */
export function typedNumber(typed: string, language: string): number {
  const text = typed
    // Right-to-left keyboards add invisible marks of direction.
    .replace(/\p{Cf}/gu, '')
    .normalize('NFKC')
    .trim()
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/./g, (each) => (HAN_DIGITS.includes(each) ? `${HAN_DIGITS.indexOf(each)}` : each))
    .replace(/[\u066B\u3002]/, '.')
    .replace(/[\u2212\u2013\u30FC]/, '-');
  const mark = MAY_BE_THOUSANDS.exec(text)?.[1];
  const isInDoubt =
    mark !== undefined &&
    !(0.5).toLocaleString(language, { numberingSystem: 'latn' }).includes(mark);
  return NUMBER.test(text) && !isInDoubt ? Number(text.replace(',', '.')) : Number.NaN;
}
