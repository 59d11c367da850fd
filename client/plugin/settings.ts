// The plugin's parameters, checked once. An error names the parameter at fault.
import { InputError } from '../../core/errors.ts';
import { minimumMoves } from '../../core/puzzle/distance.ts';
import { parseProblem, parseState } from '../../core/puzzle/problem.ts';
import type { Problem } from '../../core/puzzle/state.ts';
import {
  BAD_COMBINATIONS,
  DEFAULT_SETTINGS,
  type Setting,
  type TrialSettings,
} from '../../core/study/settings.ts';
import { enBoard, type BoardTexts } from '../../core/texts/en-board.ts';
import type { GameEvent } from '../../core/events.ts';
import { info, PLUGIN_SETTINGS, type PluginSettingName } from './info.ts';

export interface Settings extends Problem, Pick<TrialSettings, PluginSettingName> {
  trial: number;
  optimal_moves: number;
  /** How long the finished board stays in view. A study's `pause_s` comes after this. */
  pause_s: number;
  prompt: string | null;
  texts: BoardTexts;
  resume_from: readonly GameEvent[];
  resume_min_ms: number;
  on_event: ((event: GameEvent) => void) | null;
}

/** The parameters as jsPsych hands them over, with the defaults filled in. */
export interface TowerParameters extends Omit<
  Settings,
  'trial' | 'texts' | 'pause_s' | 'optimal_moves' | 'prompt'
> {
  trial_number: number | null;
  texts: Partial<BoardTexts>;
  pause_s: number | null;
  prompt?: string | null;
}

const PAUSE_S = 1;
const FEEDBACK_PAUSE_S = 3;

function check(valid: boolean, name: string, rule: string): void {
  if (!valid) throw new InputError(`The "${name}" parameter of ${info.name} must be ${rule}.`);
}

const isDuration = (value: unknown): boolean => Number.isFinite(value) && Number(value) >= 0;

/** Checks a value by its setting's kind, and returns it in its normal form. */
function checkedValue(name: string, setting: Setting, value: unknown, problem: Problem): unknown {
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

export function settingsOf(parameters: TowerParameters, trialsSoFar: number): Settings {
  const problem = parseProblem(parameters);
  check(problem.goal !== problem.start, 'goal', 'different from the start');
  const { pause_s, feedback } = parameters;
  check(pause_s === null || isDuration(pause_s), 'pause_s', '0 or more, or null');
  check(isDuration(parameters.resume_min_ms), 'resume_min_ms', '0 or more');
  const checked = PLUGIN_SETTINGS.map(([name, setting]): [string, unknown] => [
    name,
    checkedValue(name, setting, parameters[name as PluginSettingName], problem),
  ]);

  const settings: Settings = {
    ...parameters,
    ...problem,
    ...Object.fromEntries(checked),
    trial: parameters.trial_number ?? trialsSoFar + 1,
    // With four or five pegs this searches, which must be over before the clock starts.
    optimal_moves: minimumMoves(problem),
    pause_s: pause_s ?? (feedback === 'none' ? PAUSE_S : FEEDBACK_PAUSE_S),
    prompt: parameters.prompt ?? null,
    texts: { ...enBoard, ...parameters.texts },
  };
  for (const { setting, applies, pluginRule } of BAD_COMBINATIONS) {
    if (pluginRule) check(!applies({ ...DEFAULT_SETTINGS, ...settings }), setting, pluginRule);
  }
  return settings;
}
