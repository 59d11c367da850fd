// What an entry in the table of settings can be, and the type of value that each kind holds.
import type { State } from '../puzzle/state.ts';

type PlainKind =
  | { kind: 'switch' }
  | { kind: 'choice'; options: readonly string[] }
  | { kind: 'seconds'; aboveZero?: true }
  | { kind: 'count'; min: number; max: number }
  /** It may have a fraction. */
  | { kind: 'number'; min: number; max: number };

/** One key of a section. Without a default, it is needed. */
export type Field = (PlainKind | { kind: 'list'; of: PlainKind }) & {
  default?: boolean | number | string | null;
  label: string;
  help: string;
};

/** What a setting holds. The study file and the plugin each read and check a value by its kind. */
export type SettingKind =
  | PlainKind
  /** An object, with these keys. It is inherited whole, and its default is null. */
  | { kind: 'section'; fields: Record<string, Field> }
  /** A number of moves. A study file may give it as a multiple of the problem's minimum. */
  | { kind: 'moves' }
  /** A state of the problem's disks. A study file may give it as `halfway`. */
  | { kind: 'state' };

export type Setting = SettingKind & {
  /** A setting whose default is null can be switched off again with `none`. */
  default: boolean | number | string | null;
  label: string;
  help: string;
  /** Most studies set it, so a form shows it first. */
  common?: true;
  /** It acts between trials, so the plugin, which runs one trial, does not take it. */
  betweenTrials?: true;
};

interface ValuesByKind {
  switch: boolean;
  choice: string;
  seconds: number;
  count: number;
  number: number;
  moves: number;
  state: State;
}

type ValueOfKind<Entry> = Entry extends { options: readonly (infer Option)[] }
  ? Option
  : Entry extends { of: infer Item }
    ? ValueOfKind<Item>[]
    : Entry extends { fields: infer Fields }
      ? { -readonly [Key in keyof Fields]: ValueOf<Fields[Key]> }
      : Entry extends { kind: keyof ValuesByKind }
        ? ValuesByKind[Entry['kind']]
        : never;

/** The type of a setting's value, from its entry in the table. */
export type ValueOf<Entry> = ValueOfKind<Entry> | (Entry extends { default: null } ? null : never);

/** A section with each of its keys, in the table's order. */
export function sectionWithDefaults(
  fields: Record<string, Field>,
  given: Record<string, unknown>,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, given[key] ?? field.default]),
  );
}
