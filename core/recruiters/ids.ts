// Participants' IDs. One ID can be written in many ways: by a phone's keyboard, a mail program, or
// a recruiter that adds its query twice. The page and the server share this, so both read it alike.

// Recruiters write placeholders as {{%ID%}}, %ID%, ${e://Field/ID}, [ID] or <ID>, and may encode them.
const PLACEHOLDER = /[{}]|%7[BD]|^%.*%$|^\[.*\]$|^<.*>$/i;
/** What a script writes for a value that it lacks. Nan is a name, so that one must match in case. */
const NO_VALUE = /^(undefined|null|NULL|NaN|None)$/;
const SECOND_QUERY = /\?[\w.-]+=.*/s;
const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in a run from 0 to 9. */
export function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** Without invisible characters, full-width forms, other scripts' digits, or a query stuck to it. */
export function normaliseId(text: string): string {
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKC')
    .replace(SECOND_QUERY, '')
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Two IDs are one person's if this is the same for both, as it is for `P07` and `p07`. */
export function comparableId(text: string): string {
  return normaliseId(text).toLowerCase();
}

/** The ID that a text holds. Null if it is empty, or a placeholder that was not filled in. */
export function idFrom(text: string): string | null {
  const id = normaliseId(text);
  return id === '' || PLACEHOLDER.test(id) || NO_VALUE.test(id) ? null : id;
}

/** A doubtful ID is asked about, and never refused: a recruiter's previews have other forms. */
export function isDoubtfulId(id: string, pattern: string | null): boolean {
  return pattern !== null && !new RegExp(pattern, 'iu').test(id);
}
