const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;
const MAY_BE_THOUSANDS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;

/**
 * A number with either decimal mark, or NaN. A number input would not do: it drops the mark that
 * the browser's own language lacks, so that 7,5 becomes 75.
 */
export function typedNumber(typed: string, language: string): number {
  const text = typed
    .normalize('NFKC')
    .trim()
    // Arabic and Persian digits end in their value.
    .replace(/[\u0660-\u0669\u06F0-\u06F9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace('\u066B', '.')
    .replace('\u2212', '-');
  const mark = MAY_BE_THOUSANDS.exec(text)?.[1];
  const isInDoubt = mark !== undefined && !(0.5).toLocaleString(language).includes(mark);
  return NUMBER.test(text) && !isInDoubt ? Number(text.replace(',', '.')) : Number.NaN;
}
