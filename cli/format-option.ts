import { extname } from 'node:path';
import { Option } from 'commander';
import { EXPORT_FORMATS, type ExportFormat } from '../analysis/formats/formats.ts';
import { InputError } from '../core/errors.ts';
import { tell } from './output.ts';

/** CSV under one of these names would be misread. */
const OTHER_EXTENSIONS = ['json', 'tsv', 'xls', 'ods', 'sav', 'rds', 'zip'];

const DOCUMENT_EXTENSIONS = ['pdf', 'doc', 'docx'];

export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <name>', "csv, unless --out's extension is another format").choices(
    formats,
  );
}

const extensionOf = (file = ''): string => extname(file).slice(1).toLowerCase();

/** For a command that writes text, or JSON when asked by the flag or by the file's name. */
export function wantsJson({ json, out }: { json?: boolean; out?: string }): boolean {
  return json ?? extensionOf(out) === 'json';
}

/** Whether a file's name promises a table, which prose would not be. */
export function namesTableFile(out?: string): boolean {
  const extension = extensionOf(out);
  const isOther = extension !== 'json' && OTHER_EXTENSIONS.includes(extension);
  return isOther || Object.values(EXPORT_FORMATS).some((format) => format.extension === extension);
}

/** For a command that writes neither tables nor documents. Scripts may rely on it, so it only warns. */
export function warnOfMisleadingName(out: string | undefined, content: 'text' | 'HTML'): void {
  if (namesTableFile(out) || DOCUMENT_EXTENSIONS.includes(extensionOf(out)))
    tell(`warning: ${out} will hold ${content}, in spite of its name.`);
}

/** The format that was asked for, or the one that the file's name implies. */
export function chooseFormat<Format extends ExportFormat>(
  formats: readonly Format[],
  { format, out }: { format?: Format; out?: string },
): Format | 'csv' {
  const extension = extensionOf(out);
  const known = format ?? formats.find((name) => EXPORT_FORMATS[name].extension === extension);
  if (known === undefined && OTHER_EXTENSIONS.includes(extension)) {
    throw new InputError(
      `This command does not write .${extension} files. Give --format, or end --out in .csv, .jsonl or .xlsx.`,
    );
  }
  const chosen = known ?? 'csv';
  if (out === undefined && process.stdout.isTTY && EXPORT_FORMATS[chosen].binary) {
    throw new InputError(`A terminal cannot show ${chosen}. Name a file with --out.`);
  }
  return chosen;
}
