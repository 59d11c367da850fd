// What can be typed at a place in a study's text. It goes by indentation and braces, because a
// text that is being typed is seldom valid YAML.
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { shapeAt, valuesOf, type Shape } from './shapes.ts';

/** The path of the section that a line is in, from the lines above it. Every entry counts as 0. */
function pathOfIndent(above: string[], indent: number): Path {
  const path: PropertyKey[] = [];
  let depth = indent;
  for (const line of above.toReversed()) {
    const [, spaces = '', dash = '', key] =
      /^( *)(- +)?(?:([^\s#{[:][^:]*):(?: |$))?/.exec(line) ?? [];
    if (!dash && key === undefined) continue;
    if (key !== undefined && spaces.length + dash.length < depth) {
      path.unshift(key);
      depth = spaces.length + dash.length;
    }
    if (dash && spaces.length < Math.floor(depth)) {
      path.unshift(0);
      // A list may stand at the indentation of its own key.
      depth = spaces.length + 0.5;
    }
  }
  return path;
}

export interface Position {
  section: Path;
  /** Set if a value is being typed, and not a key. */
  key?: string;
}

/** `before` is the text up to the word at the cursor. */
export function positionAfter(before: string): Position {
  const lines = before.split('\n');
  const line = lines.pop() ?? '';
  const [lead = ''] = /^ *(- +)?/.exec(line) ?? [];
  const section = [...pathOfIndent([...lines, lead], lead.length)];
  const opened: number[] = [];
  let key: string | undefined;
  for (const [mark, name] of line.slice(lead.length).matchAll(/([\w-]+): |[{}[\],]/g)) {
    if (mark === '{' || mark === '[') {
      opened.push(section.length);
      section.push(...(key ? [key] : []), ...(mark === '[' ? [0] : []));
    } else if (mark === '}' || mark === ']') section.length = opened.pop() ?? section.length;
    key = name;
  }
  return { section, key };
}

export const helpOf = ({ help, fallback }: Shape): string =>
  `${help}${fallback ? ` Default: ${fallback}.` : ''}`.replaceAll('`', '');

export interface Suggestion {
  label: string;
  apply?: string;
  detail?: string;
  info?: string;
}

export function suggestionsAfter(before: string): Suggestion[] {
  if (/(^|\s)#[^\n]*$/.test(before)) return [];
  const { section, key } = positionAfter(before);
  const shape = shapeAt(key ? [...section, key] : section);
  const alternatives = shape?.kind === 'either' ? shape.of : [shape];
  const keys = alternatives.find((each) => each?.kind === 'section')?.keys;
  if (key || !keys) return valuesOf(shape).map((label) => ({ label }));
  return Object.entries(keys).map(([label, inner]) => ({
    label,
    apply: `${label}: `,
    detail: inner.label,
    info: helpOf(inner),
  }));
}
