// How well profiles are found, for switching players from the outside simulator.
import { mean } from 'simple-statistics';
import {
  accuracyOn,
  HORIZONS,
  KINDS,
  skillsCovered,
  switchers,
} from '../analysis/profiles/switchers.ts';
import type { Figure } from './measure.ts';

const PEOPLE_AT_EACH_HORIZON = 20;
/** Skill's coverage varies by a few points with the problems, so it is taken over several sets. */
const SKILL_SEEDS = [2, 3, 4, 5];

const TARGETS = [
  ['correlation', 'planned share, r with the truth', 'at least', 0.95],
  ['error', 'planned share, mean error', 'under', 0.06],
  ['modesRight', 'moves given the right mode', 'at least', 0.9],
  ['sharesCovered', "coverage of the share's interval", 'at least', 0.9],
  ['horizonsCovered', "coverage of the horizon's interval", 'at least', 0.9],
] as const;

export default async function accuracyFigures(): Promise<Figure[]> {
  const horizons = Array.from({ length: PEOPLE_AT_EACH_HORIZON }, () => HORIZONS).flat();
  return Object.entries(KINDS).flatMap(([name, kind]) => {
    const found = accuracyOn(switchers(kind, horizons, 2));
    const covered = SKILL_SEEDS.map((seed) => skillsCovered(kind, horizons, seed));
    const skill = {
      measure: `${name} switchers: coverage of skill's interval`,
      result: `${mean(covered).toFixed(3)}; lowest ${Math.min(...covered).toFixed(3)}`,
      target: 'at least 0.9',
      met: mean(covered) >= 0.9,
    };
    const others = TARGETS.map(([key, measure, side, target]) => ({
      measure: `${name} switchers: ${measure}`,
      result: found[key].toFixed(3),
      target: `${side} ${target}`,
      met: side === 'under' ? found[key] < target : found[key] >= target,
    }));
    return [...others, skill];
  });
}
