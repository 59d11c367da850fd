// How many people a study needs, or what it can detect, from a pilot or a stated SD.
import { sumNthPowerDeviations } from 'simple-statistics';
import { InputError } from '../../core/errors.ts';
import type { ComparedMeasure } from '../../core/study/analysis-plan.ts';
import { LEAST_SD, total } from '../statistics/descriptive.ts';
import {
  differenceDetected,
  MAX_GROUP,
  MIN_GROUP,
  peopleNeeded,
  powerAt,
  upperLimitOfSd,
  type PlannedTest,
} from '../statistics/power.ts';
import { count } from '../wording.ts';
import { MAX_LEVELS_FOR_ALL_PAIRS } from './contrasts.ts';
import { MEASURES } from './measures.ts';
import type { Summary } from './summarise.ts';

export const DEFAULT_POWER = 0.8;
export const DEFAULT_ALPHA = 0.05;
export const SD_CONFIDENCE = 0.8;
const MIN_ALPHA = 0.0001;
const MAX_POWER = 0.9999;

/** How much people differ on a measure, within a condition. */
export interface Pilot {
  measure: ComparedMeasure;
  /** Null for all blocks together. */
  block: string | null;
  /** Pooled over the conditions. For a time, of natural logarithms. */
  sd: number;
  df: number;
  participants: number;
  conditions: number;
  simulated: boolean;
}

/** It needs `sd` or `pilot`, and `difference`, `participants` or both. */
export interface PowerQuestion extends Partial<PlannedTest> {
  sd?: number;
  pilot?: Pilot;
  /** What a stated `sd` is of. */
  measure?: ComparedMeasure;
  /** In the measure's own unit, so 0.1 is 10 points of a rate. For a time, a ratio. */
  difference?: number;
  /** In each condition. */
  participants?: number;
  power?: number;
}

export interface PowerAnswer {
  difference: number;
  /** In each condition. */
  participants: number;
  power: number;
  /** The difference in standard deviations. */
  effect_size: number;
}

export interface PowerAnalysis extends PowerAnswer, PlannedTest {
  solved_for: 'participants' | 'difference' | 'power';
  sd: number;
  measure: ComparedMeasure | null;
  pilot: Pilot | null;
  /** The answer at the upper 80% confidence limit of a pilot's SD. */
  cautious: (PowerAnswer & { sd: number }) | null;
  /** The answer at Holm's strictest level, where a pilot has more than two conditions. */
  adjusted: (PowerAnswer & { alpha: number; pairs: number }) | null;
}

export function pilotOf(summary: Summary, measure: ComparedMeasure, block: string | null): Pilot {
  const blocks = summary.by_block.flatMap((row) => row.block ?? []);
  if (block !== null && !blocks.includes(block)) {
    const known = blocks.length > 0 ? `It has ${blocks.join(', ')}.` : 'It names no blocks.';
    throw new InputError(`The pilot has no test trial in a block "${block}". ${known}`);
  }
  const isOneOfSeveral = block !== null && summary.factors.some(({ name }) => name === 'block');
  const { log, noun } = MEASURES[measure];
  const groups = summary.participant_scores
    .filter(({ factor, level }) =>
      isOneOfSeveral ? factor === 'block' && level === block : factor === 'condition',
    )
    .map((cell) => cell[measure].filter((score) => score !== null))
    .map((scores) => (log ? scores.map(Math.log) : scores))
    .filter(({ length }) => length > 0);
  const participants = total(groups, ({ length }) => length);
  const df = participants - groups.length;
  if (df < 2) {
    throw new InputError(
      `Too few people in the pilot have a score for ${noun} (${participants}) to say how it varies. State an SD instead.`,
    );
  }
  const sd = Math.sqrt(total(groups, (scores) => sumNthPowerDeviations(scores, 2)) / df);
  if (sd < LEAST_SD) {
    throw new InputError(
      `In the pilot, ${noun} does not vary within a condition. Choose another measure, or state an SD.`,
    );
  }
  const { simulated } = summary;
  return { measure, block, sd, df, participants, conditions: groups.length, simulated };
}

function mistakeIn(question: PowerQuestion): string | undefined {
  const { sd, pilot, difference, participants: n, paired } = question;
  const { power = DEFAULT_POWER, alpha = DEFAULT_ALPHA } = question;
  const name = pilot?.measure ?? question.measure;
  const { log, unit } = name ? MEASURES[name] : {};
  const isRate = unit?.factor === 100;
  const size = Math.abs(difference ?? 0);
  const mistakes: [boolean, string][] = [
    [(sd === undefined) === (pilot === undefined), 'Give either a pilot or an SD.'],
    [sd !== undefined && !(sd > 0 && sd < Infinity), `An SD is above 0, not ${sd}.`],
    [
      paired === true && pilot !== undefined,
      "A paired test needs the SD of each person's difference. State it in place of the pilot.",
    ],
    [
      difference === undefined && n === undefined,
      'Give the difference to detect, the participants in each condition, or both.',
    ],
    [
      difference !== undefined && n !== undefined && question.power !== undefined,
      'A difference and the participants decide the power. Leave out one of the three.',
    ],
    [
      n !== undefined && !(Number.isInteger(n) && n >= MIN_GROUP && n <= MAX_GROUP),
      `A condition has from ${MIN_GROUP} to ${count(MAX_GROUP)} participants, not ${n}.`,
    ],
    [!(alpha >= MIN_ALPHA && alpha < 0.5), `Alpha is at least ${MIN_ALPHA} and below 0.5.`],
    [!(power > alpha && power <= MAX_POWER), `Power is above alpha, and at most ${MAX_POWER}.`],
    [
      difference !== undefined && log === true && !(difference > 0 && difference !== 1),
      'Times differ by a ratio other than 1, such as 1.2 for 20% longer.',
    ],
    [
      difference !== undefined && !(size > 0 && size < Infinity),
      'The difference must be a number other than 0.',
    ],
    [isRate && Math.max(size, sd ?? 0) > 1, `${name} is a share, so write 10 points as 0.1.`],
  ];
  return mistakes.find(([applies]) => applies)?.[1];
}

/** Null if no study is large enough. */
function answerTo(
  { difference, participants, power = DEFAULT_POWER }: PowerQuestion,
  { sd, log, ...test }: PlannedTest & { sd: number; log: boolean },
): PowerAnswer | null {
  if (difference === undefined) {
    const n = participants ?? MIN_GROUP;
    const effect_size = differenceDetected(n, power, test);
    const size = effect_size * sd;
    return { difference: log ? Math.exp(size) : size, participants: n, power, effect_size };
  }
  const effect_size = Math.abs(log ? Math.log(difference) : difference) / sd;
  const n = participants ?? peopleNeeded(effect_size, power, test);
  if (n === null) return null;
  return { difference, participants: n, power: powerAt(n, effect_size, test), effect_size };
}

export function analysePower(question: PowerQuestion): PowerAnalysis {
  const mistake = mistakeIn(question);
  if (mistake) throw new InputError(mistake);
  const { pilot = null, alpha = DEFAULT_ALPHA, paired = false } = question;
  const { sd = NaN, measure = null } = pilot ?? question;
  const given = { sd, alpha, paired, log: measure !== null && MEASURES[measure].log === true };
  const answer = answerTo(question, given);
  if (!answer) {
    throw new InputError(
      `So small a difference needs more than ${count(MAX_GROUP)} people in each condition. Is it in the unit of the SD?`,
    );
  }

  const highSd = pilot ? upperLimitOfSd(sd, pilot.df, SD_CONFIDENCE) : sd;
  const cautious = pilot && answerTo(question, { ...given, sd: highSd });
  const levels = pilot?.conditions ?? 2;
  const pairs = levels > MAX_LEVELS_FOR_ALL_PAIRS ? levels - 1 : (levels * (levels - 1)) / 2;
  const adjusted = pairs > 1 ? answerTo(question, { ...given, alpha: alpha / pairs }) : null;
  const unknown = question.difference === undefined ? 'difference' : 'power';
  return {
    solved_for: question.participants === undefined ? 'participants' : unknown,
    ...answer,
    sd,
    alpha,
    paired,
    measure,
    pilot,
    cautious: cautious && { ...cautious, sd: highSd },
    adjusted: adjusted && { ...adjusted, alpha: alpha / pairs, pairs },
  };
}
