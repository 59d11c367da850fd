// What a power analysis says: the answer, what it rests on, and how it could be too hopeful.
import { MEASURES } from '../measures/measures.ts';
import { SD_CONFIDENCE, type PowerAnalysis, type PowerAnswer } from '../measures/sample-size.ts';
import { count, counted, decimal, percent } from '../wording.ts';
import type { Description } from './description.ts';

const rounded = (value: number): string => String(Number(value.toPrecision(3)));

/** Never rounded up to a certainty. */
const powerText = (power: number): string => (power > 0.99 ? 'over 99%' : percent(power));

export function describePower(analysis: PowerAnalysis): Description {
  const { solved_for, measure, pilot, sd, alpha, paired, cautious, adjusted } = analysis;
  const shown = measure && MEASURES[measure];
  const amount = (value: number): string => {
    if (!shown) return rounded(value);
    if (shown.log) return `${rounded(value)} in natural logarithms`;
    return `${rounded(value * shown.unit.factor)} ${shown.unit.difference}`;
  };
  const parts = ({
    participants,
    difference,
    power,
  }: PowerAnswer): Record<PowerAnalysis['solved_for'], string> => ({
    participants: `${count(participants)} people${paired ? '' : ' in each condition'}`,
    difference: shown?.log
      ? `a ratio of ${decimal(difference)}`
      : `a difference of ${amount(difference)}`,
    power: `${powerText(power)} power`,
  });

  const { participants, difference, power } = parts(analysis);
  const of = shown ? ` in ${shown.noun}` : '';
  const effect = `${difference}${of} (d = ${decimal(analysis.effect_size)})`;
  const where = pilot?.block ? ` in ${pilot.block}` : '';
  const sentences = [
    `${participants} give ${power} to detect ${effect}.`,
    cautious &&
      `A pilot's SD is uncertain. At its upper ${percent(SD_CONFIDENCE)} confidence limit, ${amount(cautious.sd)}, the answer is ${parts(cautious)[solved_for]}.`,
    adjusted &&
      `With ${adjusted.pairs} pairs of conditions, Holm's adjustment can ask for p below ${rounded(adjusted.alpha)}. Then the answer is ${parts(adjusted)[solved_for]}.`,
  ].filter((sentence) => sentence !== null);
  return {
    subject: pilot
      ? `From a pilot of ${counted(pilot.participants, 'participant')}: within a condition, the SD of ${shown?.noun}${where} is ${amount(sd)}.`
      : `From a stated SD of ${amount(sd)}${paired ? ", of each person's own difference" : ''}.`,
    simulated: pilot?.simulated ?? false,
    warnings: [],
    leftOut: '',
    findings: {
      title: `For a two-sided ${paired ? 'paired t test' : 't test of two conditions'} at alpha ${alpha}`,
      sentences,
      note: `These are people analysed, so recruit more to allow for drop-outs and exclusions.${pilot ? ' The SD holds for as many trials as the pilot had.' : ''}`,
    },
    headlines: [],
    sections: [],
    method: [],
  };
}
