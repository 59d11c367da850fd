// A column for each setting of a trial, made from the table of settings.
import type { Setting } from '../../core/study/setting-kinds.ts';
import { DEFAULT_SETTINGS, SETTING_ENTRIES, type SettingName } from '../../core/study/settings.ts';
import type { TrialLog } from '../../core/trial-log.ts';
import type { Cell, Column, Columns, ComputedColumns } from './columns.ts';

/** Any other kind is text. */
const TYPES: Partial<Record<Setting['kind'], Pick<Column, 'type' | 'unit'>>> = {
  switch: { type: 'boolean' },
  seconds: { type: 'number', unit: 's' },
  count: { type: 'integer' },
  number: { type: 'number' },
  moves: { type: 'integer', unit: 'moves' },
};

function settingCell({ settings }: TrialLog, name: SettingName): Cell {
  if (!settings) return null;
  const value: unknown = settings[name] ?? DEFAULT_SETTINGS[name];
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value as Cell);
}

/** A setting whose name is `taken` by a column of results gets `_setting` after it. */
export function settingColumns(taken: Columns): ComputedColumns<{ log: TrialLog }> {
  const columns = SETTING_ENTRIES.map(([name, { kind, label, help }]) => [
    name in taken ? `${name}_setting` : name,
    {
      ...(TYPES[kind] ?? { type: 'text' }),
      optional: true,
      meaning: `Setting: ${label.toLowerCase()}. ${help}${kind === 'section' ? ' As JSON.' : ''}`,
      value: ({ log }: { log: TrialLog }) => settingCell(log, name),
    },
  ]);
  return Object.fromEntries(columns) as ComputedColumns<{ log: TrialLog }>;
}
