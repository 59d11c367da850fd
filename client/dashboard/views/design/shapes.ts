// The study file's schema, reduced to the few shapes that a form can show and the text can complete.
import { words } from '../../../../analysis/wording.ts';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { studyJsonSchema, type JsonSchema } from '../../../../core/study/file/schema.ts';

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

function kindOf(alternatives: JsonSchema[], name: string, help: string): Kind {
  const [first = {}] = alternatives;
  const isMarkdown = help.includes('Markdown');
  if (alternatives.length === 1) return plainKind(first, name, isMarkdown);
  if (alternatives.every(({ type }) => type !== 'array' && type !== 'object'))
    return { kind: 'text' };
  if (isMarkdown) return { kind: 'screens' };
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

export function innerShape(shape: Shape | undefined, key: PropertyKey): Shape | undefined {
  if (shape?.kind === 'either') return shape.of.map((one) => innerShape(one, key)).find(Boolean);
  if (shape?.kind === 'section')
    return Object.hasOwn(shape.keys, key) ? shape.keys[String(key)] : undefined;
  const holdsIt = shape?.kind === 'named' || (shape?.kind === 'list' && typeof key === 'number');
  return holdsIt ? shape.of : undefined;
}

export const shapeAt = (path: Path): Shape | undefined =>
  path.reduce<Shape | undefined>(innerShape, STUDY_SHAPE);

/** A mistake's message, with labels in place of the keys that it quotes. */
export function inLabels(message: string, path: Path): string {
  const around = [path, ...path.map((_, end) => path.slice(0, end)).toReversed()].map(shapeAt);
  return message
    .replace(/^("\w+" is missing)\. Add it: .*/s, '$1.')
    .replace(/"(\w+)"/g, (quoted, key: string) => {
      const shape = around.map((each) => each?.kind === 'section' && innerShape(each, key));
      const label = shape.find((each) => typeof each === 'object')?.label;
      return label ? `“${label}”` : quoted;
    });
}

/** Sentences on how a value is written in the file, which a form has no need of. */
const ABOUT_WRITING = / (A list gives one screen an entry|Each is a text, or has [^.]*)\./;

/** A key's help for a form, with labels in place of the keys beside it. */
export function helpInLabels(help: string, path: Path): string {
  const section = shapeAt(path.slice(0, -1));
  return help.replace(ABOUT_WRITING, '').replace(/`(\w+)`/g, (marked, key: string) => {
    const label = section?.kind === 'section' && innerShape(section, key)?.label;
    return label ? `“${label}”` : marked;
  });
}
