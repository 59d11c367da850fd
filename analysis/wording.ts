// How numbers, lists and tables are written, in the terminal, the dashboard and the report alike.

export const MISSING = '-';
const LIST = new Intl.ListFormat('en-GB');

export function listed(items: readonly string[]): string {
  return LIST.format(items);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export const conditionName = (condition: string | null | undefined): string =>
  condition ?? 'No condition';

export function decimal(value: number | null | undefined, digits = 2): string {
  // Going through a number turns -0.00 into 0.00.
  return value === null || value === undefined
    ? MISSING
    : Number(value.toFixed(digits)).toFixed(digits);
}

export function percent(share: number | null): string {
  return share === null ? MISSING : `${decimal(100 * share, 0)}%`;
}

/** The first row is the header. */
export function alignedTable(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map(String));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** Breaks a text into lines between its words. A longer word gets a line of its own. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.pop();
    if (last === undefined) lines.push(word);
    else lines.push(...(last.length + word.length < width ? [`${last} ${word}`] : [last, word]));
  }
  return lines;
}

/** Each paragraph is a list of lines. Empty lines and paragraphs are dropped. */
export function paragraphs(parts: readonly (readonly string[])[]): string {
  const filled = parts.map((lines) => lines.filter(Boolean)).filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export const count = (value: number): string => WHOLE.format(value);

export function duration(ms: number | null): string {
  if (ms === null) return MISSING;
  if (ms < 59_950) return `${decimal(ms / 1000, 1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${count(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** A name from a table, such as `gave_up`, as words. */
export const words = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');

/** Makes any text safe between the tags, and in the quoted attributes, of HTML or SVG. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
