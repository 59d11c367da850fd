// Plays a planned study with switching players, to see how precisely it will measure a profile.
import { mean, median, sampleCorrelation } from 'simple-statistics';
import type { Random } from '../../core/random.ts';
import type { Study } from '../../core/study/study.ts';
import type { AnalysisOptions } from '../measures/sample.ts';
import { fitProfiles } from '../profiles/fit.ts';
import { codeTrial, movesIn } from '../profiles/moves.ts';
import { estimatesOf, readingOf } from '../profiles/profile.ts';
import type { Estimates, ProfileMeasure } from '../profiles/results.ts';
import { scoreSession } from '../scoring/score.ts';
import { MIN_PARTICIPANTS } from '../statistics/resampling.ts';
import { logNormal } from './player.ts';
import { playSessions } from './simulate.ts';

/** People's horizons in the three public data sets are about this long, and this spread out. */
const TYPICAL_HORIZON = 4;
const HORIZON_SPREAD = 0.4;
/** More players would take longer, and change the answer very little. */
const MOST_PLAYERS = 200;

export interface Precision {
  /** Half the width of the median player's 95% interval. For skill it is in the players' SDs. */
  margin: number;
  /** Split-half. Null with one trial each. */
  reliability: number | null;
  /** With the true values. Null for skill, which the players have no true value of. */
  correlation: number | null;
}

export interface ProfilePrecision extends Record<ProfileMeasure, Precision> {
  /** The mean of a player's fitted moves. */
  moves: number;
  /** The share of players with too few moves for a profile. */
  too_few: number;
}

interface Options extends AnalysisOptions {
  participants: number;
  lapse: number;
  seed: number;
}

/** The study must have only test problems, on three pegs. */
export function precisionOf(study: Study, options: Options): ProfilePrecision | null {
  const participants = Math.min(MOST_PLAYERS, options.participants);
  const horizonOf = (random: Random): number => logNormal(TYPICAL_HORIZON, HORIZON_SPREAD, random);
  const sessions = playSessions(study, {
    ...options,
    participants,
    strategies: ['switching'],
    horizonOf,
  });
  const players = Array.from(sessions, ({ log, ...truth }) => ({
    ...truth,
    trials: scoreSession(log).trials.map(codeTrial),
  }));
  const fit = fitProfiles(
    players.map(({ trials }) => trials),
    options,
  );
  if (!fit || fit.participants < MIN_PARTICIPANTS) return null;

  const found = players.flatMap(({ trials, horizon, plannedMoves }) => {
    const reading = readingOf(trials, fit);
    const truth = { horizon, planned_share: plannedMoves / movesIn(trials) };
    return reading ? { truth, estimates: estimatesOf(reading, fit) } : [];
  });
  const precisionIn = (
    measure: ProfileMeasure,
    marginOf: (one: Estimates) => number,
  ): Precision => {
    const correlation =
      measure === 'skill'
        ? NaN
        : sampleCorrelation(
            found.map(({ truth }) => truth[measure]),
            found.map(({ estimates }) => estimates[measure]),
          );
    return {
      margin: median(found.map(({ estimates }) => marginOf(estimates))),
      reliability: fit.reliability[measure]?.value ?? null,
      correlation: Number.isFinite(correlation) ? correlation : null,
    };
  };
  return {
    planned_share: precisionIn(
      'planned_share',
      (one) => (one.planned_share_high - one.planned_share_low) / 2,
    ),
    horizon: precisionIn('horizon', (one) => (one.horizon_high - one.horizon_low) / 2),
    skill: precisionIn('skill', (one) => (1.96 * one.skill_se) / fit.skill.sd),
    moves: mean(players.map(({ trials }) => movesIn(trials))),
    too_few: 1 - found.length / players.length,
  };
}
