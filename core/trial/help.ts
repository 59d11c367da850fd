// Help within a trial: hints, and feedback.
import type { TrialSettings } from '../study/settings.ts';
import type { Rule, TrialRules, TrialState } from './rules.ts';

export const hintsLeft = (trial: TrialState, { hints = 0 }: TrialRules): number =>
  hints - trial.hints;

/** A hint holds until the next legal move. One beyond the limit is not given, and not counted. */
export const hinting: Rule = {
  onEvent(trial, { type }, rules) {
    if (type !== 'hint' || hintsLeft(trial, rules) <= 0) return;
    trial.hints++;
    trial.hinted = true;
  },
  afterLegalMove(trial) {
    trial.hinted = false;
  },
};

/** Whether the moves are compared with the minimum once the trial is over. */
export const summarisesTrial = ({ feedback }: Pick<TrialSettings, 'feedback'>): boolean =>
  feedback === 'after-trial' || feedback === 'every-move';
