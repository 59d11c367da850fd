// The plugin's parameters, checked once. An error names the parameter at fault.
import { InputError } from '../../core/errors.ts';
import { minimumMoves } from '../../core/puzzle/distance.ts';
import { parseProblem, parseState } from '../../core/puzzle/problem.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import { BAD_COMBINATIONS } from '../../core/study/bad-combinations.ts';
import {
  sectionWithDefaults,
  type Field,
  type Setting,
  type SettingKind,
} from '../../core/study/setting-kinds.ts';
import { DEFAULT_SETTINGS, settingsInForce } from '../../core/study/settings.ts';
import { info, PLUGIN_SETTINGS, type PluginSettingName } from './info.ts';
import type { TowerParameters } from './settings.ts';

function check(valid: boolean, name: string, rule: string): void {
  if (!valid) throw new InputError(`The "${name}" parameter of ${info.name} must be ${rule}.`);
}

const isDuration = (value: unknown): boolean => Number.isFinite(value) && Number(value) >= 0;

/** Checks a value by its setting's kind, and returns it in its normal form. */
function checkedValue(
  name: string,
  setting: (SettingKind | Field) & Partial<Pick<Setting, 'default'>>,
  value: unknown,
  problem: Problem,
): unknown {
  if (value === null && setting.default === null) return null;
  const valueIf = (valid: boolean, rule: string): unknown => {
    check(valid, name, setting.default === null ? `${rule}, or null` : rule);
    return value;
  };
  switch (setting.kind) {
    case 'switch':
      return value;
    case 'choice':
      return valueIf(
        setting.options.includes(value as string),
        `one of ${setting.options.join(', ')}`,
      );
    case 'seconds':
      return setting.aboveZero
        ? valueIf(isDuration(value) && value !== 0, 'above 0')
        : valueIf(isDuration(value), '0 or more');
    case 'count':
      return valueIf(
        Number.isInteger(value) && Number(value) >= setting.min,
        `${setting.min} or more`,
      );
    case 'number':
      return valueIf(
        typeof value === 'number' && value >= setting.min && value <= setting.max,
        `from ${setting.min} to ${setting.max}`,
      );
    case 'list': {
      const list = valueIf(Array.isArray(value) && value.length > 0, 'a list') as unknown[];
      return list.map((item, at) => checkedValue(`${name}[${at}]`, setting.of, item, problem));
    }
    case 'section': {
      const { fields } = setting;
      const isSection = typeof value === 'object' && value !== null && !Array.isArray(value);
      valueIf(
        isSection && Object.keys(value).every((key) => key in fields),
        `an object with no other keys than ${Object.keys(fields).join(', ')}`,
      );
      const section = sectionWithDefaults(fields, value as Record<string, unknown>);
      for (const [key, field] of Object.entries(fields)) {
        checkedValue(`${name}.${key}`, field, section[key], problem);
      }
      return section;
    }
    case 'moves':
      return valueIf(Number.isInteger(value) && Number(value) > 0, 'above 0');
    case 'state': {
      const state = parseState(value as string, problem.pegs, name);
      const disks = problem.start.length;
      check(state.length === disks, name, `a state of ${disks} disks`);
      return state;
    }
  }
}

export function checkedParameters(parameters: TowerParameters): TowerParameters {
  const problem = parseProblem(parameters);
  check(problem.goal !== problem.start, 'goal', 'different from the start');
  const { pause_s } = parameters;
  check(pause_s === null || isDuration(pause_s), 'pause_s', '0 or more, or null');
  check(isDuration(parameters.resume_min_ms), 'resume_min_ms', '0 or more');
  check(Number.isInteger(parameters.attempt) && parameters.attempt > 0, 'attempt', '1 or more');
  check(isDuration(parameters.points_before), 'points_before', '0 or more');
  const values = PLUGIN_SETTINGS.map(([name, setting]): [string, unknown] => [
    name,
    checkedValue(name, setting, parameters[name as PluginSettingName], problem),
  ]);
  const checked = settingsInForce({
    ...parameters,
    ...problem,
    ...Object.fromEntries(values),
    pause_s: 0,
  });

  const whole = {
    ...DEFAULT_SETTINGS,
    ...checked,
    optimal_moves: minimumMoves(problem),
  };
  for (const { setting, applies, pluginRule } of BAD_COMBINATIONS) {
    const rule = typeof pluginRule === 'function' ? pluginRule(whole) : pluginRule;
    if (rule) check(!applies(whole), setting, rule);
  }
  return { ...checked, pause_s };
}
