import { closest, distance } from 'fastest-levenshtein';
import { InputError } from '../../errors.ts';

export type Path = readonly PropertyKey[];

/** Notes a mistake at a key, or at the `quoted` words in its text, and lets checking go on. */
export type Report = (path: Path, message: string, quoted?: string) => void;

export interface Mistake {
  line: number;
  column: number;
  /** The cause and the fix. */
  message: string;
  /** The keys that lead to it. A mistake in how the text is typed has none. */
  path?: Path;
}

export class StudyError extends InputError {
  override name = 'StudyError';
  readonly mistakes: Mistake[];

  constructor(fileName: string, mistakes: Mistake[]) {
    const lines = mistakes.map(
      ({ line, column, message }) => `${fileName}:${line}:${column}: ${message}`,
    );
    super(
      [
        `${fileName} has ${lines.length === 1 ? 'a mistake' : `${lines.length} mistakes`}`,
        ...lines,
      ].join('\n'),
    );
    this.mistakes = mistakes;
  }
}

/** Reports an `InputError` from `run` as a mistake at `path`, and gives null instead of stopping. */
export function reportingErrors<Result>(
  report: Report,
  path: Path,
  run: () => Result,
): Result | null {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report(path, error.message);
    return null;
  }
}

/** The known word that was probably meant. */
export function likelyMeant(word: string, known: readonly string[]): string | null {
  if (known.length === 0) return null;
  const typed = word.toLowerCase();
  const nearest = closest(typed, known);
  if (distance(typed, nearest) <= Math.max(2, typed.length / 4)) return nearest;
  return (
    known.find(
      (candidate) => typed.length > 3 && (candidate.includes(typed) || typed.startsWith(candidate)),
    ) ?? null
  );
}

export function suggestion(word: string, known: readonly string[]): string {
  const meant = likelyMeant(word, known);
  return meant === null ? `Use one of: ${known.join(', ')}.` : `Did you mean "${meant}"?`;
}

export function reportRepeats(
  names: string[],
  pathOf: (index: number) => Path,
  what: string,
  report: Report,
): void {
  names.forEach((name, index) => {
    if (names.indexOf(name) < index)
      report(pathOf(index), `"${name}" is used for two ${what}. Rename one.`);
  });
}
