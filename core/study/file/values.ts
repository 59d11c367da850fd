// The file is read with every value as text, so that `007` and `no` stay as typed. These schemas
// then make a number or a yes-or-no wherever one belongs, whether it was quoted or not.
import { z } from 'zod';
import { ALL_ENGLISH } from '../../texts/texts.ts';
import type { Field, Setting, SettingKind } from '../setting-kinds.ts';
import { mapSettings, type SettingName, type SETTINGS, type TrialSettings } from '../settings.ts';

type Lenient<Schema extends z.ZodType> = z.ZodType<z.output<Schema>>;

function fromText<Schema extends z.ZodType>(
  convert: (text: string) => unknown,
  schema: Schema,
): Lenient<Schema> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? convert(value.trim()) : value),
    schema,
  ) as Lenient<Schema>;
}

/** A comma before three digits could be a thousands mark, so it is left for the user to settle. */
function toNumber(text: string): unknown {
  return /^[+-]?(\d+(\.\d*|,\d\d?)?|\.\d+)(e[+-]?\d+)?$/i.test(text)
    ? Number(text.replace(',', '.'))
    : text;
}

function toBoolean(text: string): unknown {
  if (/^(true|yes|on)$/i.test(text)) return true;
  return /^(false|no|off)$/i.test(text) ? false : text;
}

const isNone = (text: string): boolean => /^(none|null|~)$/i.test(text);

export const text = z.string().trim().min(1);
export const yesOrNo = fromText(toBoolean, z.boolean());

/** For editors, which see `choices: [1, 2]` as numbers. */
export const label = z.union([text, z.number()], 'must be a word or a number').transform(String);

export const screens = z
  .union(
    [text, z.array(text)],
    'must be a text, or a list of texts, with quotes around any that has a colon',
  )
  .transform((value) => [value].flat());

export function number(schema: z.ZodNumber): z.ZodType<number> {
  return fromText(toNumber, schema);
}

export function wholeNumber(min: number, max = 1_000_000): z.ZodType<number> {
  return number(z.int().min(min).max(max));
}

export function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  return fromText((value) => value.toLowerCase().replace(/[_ ]/g, '-'), z.enum(values));
}

/** For the names of columns and flags, which have underscores. */
export function oneName<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  return fromText((value) => value.toLowerCase().replace(/[- ]/g, '_'), z.enum(values));
}

export const webAddress = fromText(
  String,
  z.url({ protocol: /^https?$/, error: 'must be a whole address that starts with https://' }),
);

export function optional<Value>(
  schema: z.ZodType<Value>,
  description: string,
  defaultValue?: boolean | number | string,
): z.ZodOptional<z.ZodType<Value>> {
  return schema
    .optional()
    .describe(
      defaultValue === undefined ? description : `${description} Default: ${defaultValue}.`,
    );
}

export const textsSchema = z.strictObject(
  Object.fromEntries(
    Object.entries(ALL_ENGLISH).map(([key, english]) => [key, optional(text, english)]),
  ),
);

/** `none` switches off a setting that would otherwise be inherited. */
export function orNone<Value>(schema: z.ZodType<Value>, expected: string): z.ZodType<Value | null> {
  const either = z.union(
    [z.literal('none').transform(() => null), schema],
    `must be ${expected}, or none`,
  );
  return fromText((value) => (isNone(value) ? 'none' : value), either);
}

/** A number of moves, or a multiple of the minimum. */
export type WrittenMoves = { moves: number } | { times: number };

const writtenMoves: z.ZodType<WrittenMoves> = z.union([
  wholeNumber(1).transform((moves) => ({ moves })),
  z
    .string()
    .regex(
      /^\d+([.,]\d+)? ?[xX×]$/,
      'must be a whole number, a multiple of the minimum such as 1.5x, or none',
    )
    .transform((value) => ({ times: Number.parseFloat(value.replace(',', '.')) })),
]);

const DAY_S = 86_400;
const MAX_LIST = 1000;

function fieldSchema(field: Field): z.ZodType {
  const [schema] = writtenForm(field);
  const written =
    field.default === undefined
      ? schema.describe(field.help)
      : optional(schema, field.help, field.default ?? undefined);
  return written.meta({ title: field.label, description: written.description });
}

function sectionSchema(fields: Record<string, Field>): z.ZodType {
  const shape = Object.entries(fields).map(([key, field]) => [key, fieldSchema(field)] as const);
  return z.strictObject(Object.fromEntries(shape));
}

/** How a file writes a setting of each kind: its schema, and its name in a mistake's message. */
function writtenForm(setting: SettingKind | Field): [schema: z.ZodType, expected: string] {
  switch (setting.kind) {
    case 'switch':
      return [yesOrNo, 'true or false'];
    case 'choice':
      return [oneOf(setting.options), `one of ${setting.options.join(', ')}`];
    case 'seconds':
      return setting.aboveZero
        ? [number(z.number().positive().max(DAY_S)), 'a number of seconds above 0']
        : [number(z.number().min(0).max(DAY_S)), 'a number of seconds'];
    case 'count':
      return [
        wholeNumber(setting.min, setting.max),
        `a whole number from ${setting.min} to ${setting.max}`,
      ];
    case 'number':
      return [
        number(z.number().min(setting.min).max(setting.max)),
        `a number from ${setting.min} to ${setting.max}`,
      ];
    case 'list':
      return [z.array(writtenForm(setting.of)[0]).min(1).max(MAX_LIST), 'a list'];
    case 'section':
      return [
        sectionSchema(setting.fields),
        `a section with the keys ${Object.keys(setting.fields).join(', ')}`,
      ];
    case 'moves':
      return [writtenMoves, 'a whole number, a multiple of the minimum such as 1.5x'];
    case 'state':
      return [text, 'a state, halfway'];
  }
}

const SHORTHAND_HELP: Partial<Record<Setting['kind'], string>> = {
  moves: 'Write a number, or a multiple of the minimum such as `1.5x` (rounded up).',
  state: 'Write `halfway` for the middle of a shortest solution.',
};

function settingSchema(setting: Setting): z.ZodType {
  const [schema, expected] = writtenForm(setting);
  const canBeNone = setting.default === null;
  const help = [
    setting.help,
    SHORTHAND_HELP[setting.kind],
    canBeNone
      ? 'Default: `none`, which also switches off an inherited value.'
      : `Default: ${setting.default}.`,
  ];
  return (canBeNone ? orNone(schema, expected) : schema)
    .optional()
    .meta({ title: setting.label, description: help.filter(Boolean).join(' ') });
}

type WrittenValue<Name extends SettingName> = (typeof SETTINGS)[Name]['kind'] extends 'moves'
  ? WrittenMoves | Extract<TrialSettings[Name], null>
  : TrialSettings[Name];

export type WrittenSettings = { [Name in SettingName]?: WrittenValue<Name> };

/** The keys that a study, a block, a problem and a condition all take. */
export const settings = mapSettings(settingSchema) as {
  [Name in SettingName]: z.ZodOptional<z.ZodType<WrittenValue<Name>>>;
};
