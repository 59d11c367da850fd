// Checks the file against the schema. Each mistake is reported and then mended in our copy, so
// that the checks of meaning can still run and one pass shows everything that is wrong.
import { isMap, isScalar, type Document } from 'yaml';
import type { z } from 'zod';
import { SETTINGS } from '../settings.ts';
import { likelyMeant, suggestion, type Path, type Report } from './mistakes.ts';
import { studyFileSchema, studyJsonSchema, type JsonSchema, type StudyFile } from './schema.ts';
import { pairOf } from './yaml.ts';

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: 'a text',
  number: 'a number, without a unit',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, with "- " before each entry',
  object: 'a section of "key: value" lines',
  record: 'a section of "key: value" lines',
};

const SOME_PROBLEMS = [{ disks: '1' }];
/** For needed keys that are missing or wrong, so that the rest can be checked. */
const STAND_INS: Record<PropertyKey, unknown> = {
  problems: SOME_PROBLEMS,
  blocks: [{ name: '?', problems: SOME_PROBLEMS }],
  id: 'x',
  title: '?',
};

let jsonSchema: JsonSchema | undefined;

function schemaAt(path: Path): JsonSchema | undefined {
  return path.reduce<JsonSchema | undefined>(
    (schema, key) => {
      const inner =
        typeof key === 'number'
          ? schema?.items
          : (schema?.properties?.[String(key)] ?? schema?.additionalProperties);
      if (typeof inner !== 'object' || Array.isArray(inner)) return undefined;
      return inner.anyOf?.find(({ type }) => type === 'object') ?? inner;
    },
    (jsonSchema ??= studyJsonSchema()),
  );
}

/** A setting is a section or `none`. Once it is written as a section, its own mistakes say more. */
function withinSection(issue: Issue, yaml: Document): Issue[] {
  const { path } = issue;
  const isSection = schemaAt(path)?.type === 'object' && isMap(yaml.getIn(path));
  if (issue.code !== 'invalid_union' || !isSection) return [issue];
  return (issue.errors.at(-1) ?? []).map((inner) => ({ ...inner, path: [...path, ...inner.path] }));
}

function nameOf(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return 'A study';
  return typeof last === 'number'
    ? `Entry ${last + 1} of ${nameOf(path.slice(0, -1))}`
    : `"${String(last)}"`;
}

function requirementOf(issue: Issue): string {
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === 'too_big') return `must be at most ${issue.maximum}`;
  if (issue.code !== 'too_small') return issue.message;
  if (issue.origin === 'string') return 'must not be empty';
  if (issue.origin === 'array') return `must have ${issue.minimum} or more entries`;
  return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
}

function describe(issue: Issue, value: unknown): string {
  const name = nameOf(issue.path);
  if (value === undefined && issue.path.length > 0) {
    return `${name} is missing. Add it: ${schemaAt(issue.path)?.description ?? ''}`;
  }
  if (typeof value === 'string' && value.trim() === '' && issue.path.length > 0)
    return `${name} is empty. Fill it in, indenting what goes under it, or remove the line.`;
  const shown = typeof value === 'string' ? value.slice(0, 60) : '';
  if (issue.code === 'invalid_value')
    return `${name} cannot be "${shown}". ${suggestion(shown, issue.values.map(String))}`;
  const [mainKey] = schemaAt(issue.path)?.required ?? [];
  const fix = shown && mainKey ? ` Perhaps you mean { ${mainKey}: ${shown} }.` : '';
  return `${name} ${requirementOf(issue)}${shown && `, not "${shown}"`}.${fix}`;
}

function mendKey(yaml: Document, path: Path, key: string, report: Report): void {
  const known = Object.keys(schemaAt(path)?.properties ?? {});
  report([...path, key], `"${key}" is not a key that belongs here. ${suggestion(key, known)}`);
  const meant = likelyMeant(key, known);
  const written = pairOf(yaml.getIn(path), key)?.key;
  if (meant !== null && isScalar(written) && !yaml.hasIn([...path, meant])) written.value = meant;
  else yaml.deleteIn([...path, key]);
}

function mendValue(yaml: Document, path: Path): void {
  const key = path.at(-1) ?? '';
  const standIn = path.length === 1 || key === 'problems' ? STAND_INS[key] : undefined;
  if (standIn !== undefined) return yaml.setIn(path, yaml.createNode(standIn));
  // A problem that lost one of its own keys would be reported again as incomplete, so it goes whole.
  const entryAt = path.findIndex(
    (part, at) => typeof part === 'number' && path[at - 1] === 'problems',
  );
  const spoilsProblem = entryAt >= 0 && !(String(path[entryAt + 1]) in SETTINGS);
  const removed = spoilsProblem ? path.slice(0, entryAt + 1) : path;
  yaml.deleteIn(yaml.hasIn(removed) ? removed : removed.slice(0, -1));
}

/** Null if too little is left to check further. */
export function checkShape(yaml: Document, report: Report): StudyFile | null {
  const validate = (): z.ZodSafeParseResult<StudyFile> => studyFileSchema.safeParse(yaml.toJS());
  const issues = (): Issue[] =>
    (validate().error?.issues ?? []).flatMap((issue) => withinSection(issue, yaml));

  // A mended key can reveal misspelt keys inside its section.
  for (let depth = 0; depth < 4; depth++) {
    for (const issue of issues()) {
      if (issue.code !== 'unrecognized_keys') continue;
      for (const key of issue.keys) mendKey(yaml, issue.path, key, report);
    }
  }
  const remaining = issues();
  for (const issue of remaining) report(issue.path, describe(issue, yaml.getIn(issue.path)));

  // One at a time, as removing an entry renumbers the later ones. A mend can call for a few more.
  for (let mends = 0; mends <= 4 * remaining.length; mends++) {
    const { data, error } = validate();
    const path = error?.issues[0]?.path ?? [];
    if (path.length === 0) return data ?? null;
    mendValue(yaml, path);
  }
  return null;
}
