// Reads a fit that was saved as JSON, so that later people can be scored against its sample.
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { PARAMETERS } from './likelihood.ts';
import { SEARCH_FEATURES, TARGETS } from './moves.ts';
import type { ProfileFit } from './results.ts';
import { SKILL_TERMS } from './skill.ts';

/** No fit has log odds as large as this, and the model's arithmetic would overflow on larger ones. */
const logOdds = z.number().min(-30).max(30);
const sd = z.number().min(1e-6).max(30);
const parameters = z.array(logOdds).length(PARAMETERS.length);
const interval = z.object({ value: z.number(), low: z.number(), high: z.number() });
const ingredient = z.object({ adds: z.boolean(), bits_saved: interval, odds_ratio: interval });
const reliability = z.object({ value: z.number(), reliable: z.boolean() }).nullable();

const FIT: z.ZodType<ProfileFit> = z.object({
  hanoi_lab_fit: z.literal(1),
  simulated: z.boolean(),
  participants: z.int().positive(),
  moves: z.int().positive(),
  target: z.enum(TARGETS),
  values: parameters,
  errors: z.array(parameters).max(PARAMETERS.length),
  search_spread: z.array(sd).length(SEARCH_FEATURES.length),
  farthest: z.int().positive(),
  skill: z.object({
    weights: z.array(logOdds).length(SKILL_TERMS.length),
    spread: sd,
    dispersion: z.number().min(1),
    mean: z.number(),
    sd,
  }),
  searching: z
    .object({ avoiding_last_disk: ingredient, move_pattern: ingredient, hill_climbing: ingredient })
    .nullable(),
  reliability: z.object({ planned_share: reliability, horizon: reliability, skill: reliability }),
});

/** `name` is what an error calls the text. */
export function parseFit(text: string, name = 'This'): ProfileFit {
  const refusal = (cause: string): InputError =>
    new InputError(`${name} is not a fit saved by "strategies --save-fit": ${cause}.`);
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    throw refusal('it is not JSON');
  }
  const { data, error } = FIT.safeParse(json);
  if (data) return data;
  throw refusal(`${error.issues[0]?.path.join('.') || 'its content'} is missing or wrong`);
}
