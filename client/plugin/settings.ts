// The plugin's parameters, checked once. An error names the parameter at fault.
import { InputError } from '../../core/errors.ts';
import { minimumMoves } from '../../core/puzzle/distance.ts';
import { parseProblem, parseState } from '../../core/puzzle/problem.ts';
import type { Problem, State } from '../../core/puzzle/state.ts';
import type { StudyProblem } from '../../core/study/study.ts';
import { enBoard, type BoardTexts } from '../../core/texts/en-board.ts';
import type { GameEvent } from '../../core/events.ts';
import { info } from './info.ts';

/** Attempts are several trials, so they belong to the timeline and not to the plugin. */
export interface Settings extends Omit<StudyProblem, 'attempts' | 'pass_streak'> {
  trial: number;
  texts: BoardTexts;
  resume_from: readonly GameEvent[];
  on_event: ((event: GameEvent) => void) | null;
}

/** The parameters as jsPsych hands them over, with the defaults filled in. */
export interface TowerParameters extends Omit<
  Settings,
  'trial' | 'texts' | 'pause_s' | 'optimal_moves'
> {
  trial_number: number | null;
  texts: Partial<BoardTexts>;
  pause_s: number | null;
}

const PAUSE_S = 1;
const FEEDBACK_PAUSE_S = 3;

function check(valid: boolean, name: keyof TowerParameters, rule: string): void {
  if (!valid) throw new InputError(`The "${name}" parameter of ${info.name} must be ${rule}.`);
}

const isDuration = (seconds: number): boolean => Number.isFinite(seconds) && seconds >= 0;

function checkRules(parameters: TowerParameters): void {
  const { time_limit_s: limit, move_limit: moves, planning_s, pause_s } = parameters;
  check(limit === null || (isDuration(limit) && limit > 0), 'time_limit_s', 'above 0, or null');
  check(moves === null || (Number.isInteger(moves) && moves > 0), 'move_limit', 'above 0, or null');
  check(isDuration(planning_s), 'planning_s', '0 or more');
  check(
    planning_s < (limit ?? Infinity),
    'planning_s',
    'less than time_limit_s, which includes it',
  );
  check(pause_s === null || isDuration(pause_s), 'pause_s', '0 or more, or null');
  for (const name of ['feedback', 'pass'] as const) {
    const options: readonly string[] = info.parameters[name].options;
    check(options.includes(parameters[name]), name, `one of ${options.join(', ')}`);
  }
}

function subgoalOf(text: string | null, { start, pegs }: Problem): State | null {
  if (text === null) return null;
  const subgoal = parseState(text, pegs, 'subgoal');
  check(subgoal.length === start.length, 'subgoal', `a state of ${start.length} disks`);
  return subgoal;
}

export function settingsOf(parameters: TowerParameters, trialsSoFar: number): Settings {
  const problem = parseProblem(parameters);
  check(problem.goal !== problem.start, 'goal', 'different from the start');
  checkRules(parameters);
  return {
    ...parameters,
    ...problem,
    trial: parameters.trial_number ?? trialsSoFar + 1,
    // With four or five pegs this searches, which must be over before the clock starts.
    optimal_moves: minimumMoves(problem),
    subgoal: subgoalOf(parameters.subgoal, problem),
    pause_s: parameters.pause_s ?? (parameters.feedback === 'none' ? PAUSE_S : FEEDBACK_PAUSE_S),
    texts: { ...enBoard, ...parameters.texts },
  };
}
