// The study file's schema, reduced to the few shapes that a form can show and the text can complete.
import { words } from '../../../../analysis/wording.ts';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { studyJsonSchema, type JsonSchema } from '../../../../core/study/file/schema.ts';
import { optionName } from './option-names.ts';

export type Section = { kind: 'section'; keys: Record<string, Shape>; required: string[] };

type Kind =
  | { kind: 'switch' }
  | { kind: 'choice'; options: string[] }
  | { kind: 'number' }
  | { kind: 'text' }
  | { kind: 'markdown' }
  /** Markdown, or a list of it. */
  | { kind: 'screens' }
  | { kind: 'list'; of: Shape }
  | Section
  /** Its keys are names that the researcher gives. */
  | { kind: 'named'; of: Shape }
  | { kind: 'either'; of: Shape[] };

export type Shape = Kind & {
  label: string;
  help: string;
  /** What holds when the key is left out, as the help words it. */
  fallback: string | null;
  canBeNone: boolean;
};

const DEFAULT = /\s*Default: (.*)\.$/;

const isSchema = (value: unknown): value is JsonSchema =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const alternativesOf = (schema: JsonSchema): JsonSchema[] =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];

function plainKind(schema: JsonSchema, name: string, isMarkdown: boolean): Kind {
  const { type, items, properties, additionalProperties: others, required = [] } = schema;
  if (schema.enum) return { kind: 'choice', options: schema.enum.map(String) };
  if (type === 'boolean') return { kind: 'switch' };
  if (type === 'number' || type === 'integer') return { kind: 'number' };
  if (isSchema(items)) return { kind: 'list', of: shapeOf(items, name) };
  if (isSchema(others)) return { kind: 'named', of: shapeOf(others, name) };
  if (!properties) return { kind: isMarkdown ? 'markdown' : 'text' };
  const keys = Object.entries(properties).flatMap(([key, inner]) =>
    isSchema(inner) ? [[key, shapeOf(inner, key)] as const] : [],
  );
  return { kind: 'section', keys: Object.fromEntries(keys), required };
}

const isText = (schema: unknown): boolean =>
  isSchema(schema) && schema.type === 'string' && !schema.enum;

function kindOf(alternatives: JsonSchema[], name: string, help: string): Kind {
  const [first = {}, second] = alternatives;
  if (!second) return plainKind(first, name, help.includes('Markdown'));
  if (alternatives.every(({ type }) => type !== 'array' && type !== 'object'))
    return { kind: 'text' };
  if (isText(first) && isText(second.items)) return { kind: 'screens' };
  const simple = alternatives.filter(({ type }) => type !== 'array' && type !== 'object');
  const others = alternatives.filter((each) => !simple.includes(each));
  const merged = simple.length > 1 ? [{ anyOf: simple }] : simple;
  return { kind: 'either', of: [...merged, ...others].map((each) => shapeOf(each, name)) };
}

function shapeOf(schema: JsonSchema, name: string): Shape {
  const { title = words(name), description = '' } = schema;
  const all = alternativesOf(schema);
  const alternatives = all.filter((each) => each.const !== 'none');
  return {
    ...kindOf(alternatives, name, description),
    label: title,
    help: description.replace(DEFAULT, ''),
    fallback:
      DEFAULT.exec(description)?.[1]
        ?.replaceAll('`', '')
        .replace(/^none, .*/, 'none') ?? null,
    canBeNone: alternatives.length < all.length,
  };
}

export const STUDY_SHAPE = shapeOf(studyJsonSchema(), 'study') as Shape & Section;

function innerShape(shape: Shape | undefined, key: PropertyKey): Shape | undefined {
  if (shape?.kind === 'either') return shape.of.map((one) => innerShape(one, key)).find(Boolean);
  if (shape?.kind === 'section')
    return Object.hasOwn(shape.keys, key) ? shape.keys[String(key)] : undefined;
  const holdsIt = shape?.kind === 'named' || (shape?.kind === 'list' && typeof key === 'number');
  return holdsIt ? shape.of : undefined;
}

export const shapeAt = (path: Path): Shape | undefined =>
  path.reduce<Shape | undefined>(innerShape, STUDY_SHAPE);

/** The words that can be written for it. */
export function valuesOf(shape: Shape | undefined): string[] {
  if (!shape) return [];
  const none = shape.canBeNone ? ['none'] : [];
  if (shape.kind === 'either') return [...shape.of.flatMap(valuesOf), ...none];
  if (shape.kind === 'switch') return ['true', 'false'];
  return shape.kind === 'choice' ? [...shape.options, ...none] : none;
}

/** A mistake's message, with labels in place of the keys that it quotes. A part's name stays. */
export function inLabels(message: string, path: Path): string {
  const around = [path, ...path.map((_, end) => path.slice(0, end)).toReversed()].map(shapeAt);
  return message
    .replace(/^("\w+" is missing)\. Add it: .*/s, '$1.')
    .replace(/(?<!(?:block|condition|visit) )"(\w+)"/g, (quoted, key: string) => {
      const shape = around.map((each) => each?.kind === 'section' && innerShape(each, key));
      const label = shape.find((each) => typeof each === 'object')?.label;
      return label ? `“${label}”` : quoted;
    });
}

/** Words on how a value is written in the file, which a form has no need of. */
const ABOUT_WRITING =
  /^Markdown\.?| (A list gives one screen an entry|Each is a text, or has [^.]*)\./g;
const FORMATTING =
  'To format it, write `## Heading`, `**bold**` or `- list item`. An empty line starts a paragraph.';

/** A key's help for a form, with labels in place of its values and of the keys beside it. */
export function helpInLabels(shape: Shape, path: Path): string {
  const section = shapeAt(path.slice(0, -1));
  const help = shape.help
    .replace(ABOUT_WRITING, '')
    .replace('`{ min, max }`', 'a range')
    .replace(/`([\w-]+)`/g, (marked, word: string) => {
      const label = valuesOf(shape.kind === 'list' ? shape.of : shape).includes(word)
        ? optionName(word)
        : ((section?.kind === 'section' && innerShape(section, word)) || shapeAt([word]))?.label;
      return label ? `“${label}”` : marked;
    })
    .trim()
    .replace(/^./, (letter) => letter.toUpperCase());
  const isFormatted = shape.kind === 'markdown' || shape.kind === 'screens';
  return isFormatted ? `${help} ${FORMATTING}` : help;
}
