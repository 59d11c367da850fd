// Fits one strategy to some moves. A legal move's log odds rise by `pull` if the strategy's rule
// allows it, and fall by `reluctance` if it moves the last disk again. Neither may be negative.
import {
  choiceOf,
  fitChoices,
  logLikelihoodOf,
  zeroMeanPrior,
  type Choice,
} from '../statistics/choice-model.ts';
import { total } from '../statistics/descriptive.ts';
import type { StrategyFit } from './results.ts';
import { includes, type Decision, type StrategyName } from './strategies.ts';

type Parameter = 'pull' | 'reluctance';

/** A wide prior, which keeps the estimates finite for a player who never lapses. */
const PRIOR_SD = 10;

/** The other two are baselines: no-repeat has only a reluctance, and random has no parameter. */
export function hasRule(strategy: StrategyName): boolean {
  return strategy !== 'no-repeat' && strategy !== 'random';
}

export function parametersOf(strategy: StrategyName): Parameter[] {
  if (hasRule(strategy)) return ['pull', 'reluctance'];
  return strategy === 'no-repeat' ? ['reluctance'] : [];
}

/** The value that each parameter multiplies, for one option. */
type Features = Record<Parameter, number>;

/** Decisions with the same features. Fitting a dozen kinds is faster than fitting every move. */
interface DecisionKind {
  /** The chosen one comes first. */
  options: Features[];
  count: number;
}

function featuresOf(decision: Decision, strategy: StrategyName, option: number): Features {
  return {
    pull: Number(includes(decision.allowed[strategy], option)),
    reluctance: includes(decision.sameDisk, option) ? -1 : 0,
  };
}

/**
 * A number that is equal for decisions of one kind. Options fall into four categories: allowed or
 * not, and of the last disk or not. Each category has three bits of the number. The low two count
 * its options that were not chosen, and the third is set if the chosen option is in it.
 */
function keyOf({ options, chosen, sameDisk, allowed }: Decision, strategy: StrategyName): number {
  let key = 0;
  for (let option = 0; option < options; option++) {
    const category =
      2 * Number(includes(allowed[strategy], option)) + Number(includes(sameDisk, option));
    key += (option === chosen ? 4 : 1) << (3 * category);
  }
  return key;
}

function kindsOf(decisions: readonly Decision[], strategy: StrategyName): DecisionKind[] {
  const kinds = new Map<number, DecisionKind>();
  for (const decision of decisions) {
    const key = keyOf(decision, strategy);
    const known = kinds.get(key);
    if (known) {
      known.count++;
      continue;
    }
    const options = Array.from({ length: decision.options }, (_, offset) =>
      featuresOf(decision, strategy, (decision.chosen + offset) % decision.options),
    );
    kinds.set(key, { options, count: 1 });
  }
  return [...kinds.values()];
}

type Values = Partial<Record<Parameter, number>>;

interface Estimates {
  values: Values;
  errors: Values;
  logLikelihood: number;
}

function estimate(kinds: readonly DecisionKind[], free: readonly Parameter[]): Estimates {
  const choices = kinds.map(({ options, count }): Choice => {
    const features = options.map((option) => free.map((parameter) => option[parameter]));
    return { rivals: choiceOf(features, 0).rivals, count };
  });
  const { weights, standardErrors } = fitChoices(choices, zeroMeanPrior(free.length, PRIOR_SD));
  const named = (values: Float64Array): Values =>
    Object.fromEntries(free.map((parameter, index) => [parameter, values[index]]));
  return {
    values: named(weights),
    errors: named(standardErrors()),
    logLikelihood: logLikelihoodOf(choices, weights),
  };
}

/** The likelihood is concave, so if its peak is out of bounds, the best fit has a parameter at 0. */
function withinBounds(kinds: readonly DecisionKind[], free: readonly Parameter[]): Estimates {
  const peak = estimate(kinds, free);
  if (Object.values(peak.values).every((value) => value >= 0)) return peak;
  return free
    .map((zeroed) => free.filter((parameter) => parameter !== zeroed))
    .map((rest) => withinBounds(kinds, rest))
    .reduce((best, fit) => (fit.logLikelihood > best.logLikelihood ? fit : best));
}

/** How many of the moves the rule would allow by chance, for someone with this reluctance. */
function agreementsByChance(kinds: readonly DecisionKind[], reluctance: number): number {
  return total(kinds, ({ options, count }) => {
    const odds = (option: Features): number => Math.exp(reluctance * option.reluctance);
    return (count * total(options, (option) => option.pull * odds(option))) / total(options, odds);
  });
}

export interface Model {
  fit: Omit<StrategyFit, 'weight'>;
  /** The top of `added`'s 95% interval, in a fit of only that parameter and those in `beside`. */
  upperLimit: (added: Parameter, beside: readonly Parameter[]) => number;
}

/** Adherence is measured against a player who follows no rule, and has `baselineReluctance`. */
export function fitStrategy(
  decisions: readonly Decision[],
  strategy: StrategyName,
  baselineReluctance: number,
): Model {
  const kinds = kindsOf(decisions, strategy);
  const free = parametersOf(strategy);
  const { values, logLikelihood } = withinBounds(kinds, free);
  const valueOf = (parameter: Parameter): number | null =>
    free.includes(parameter) ? (values[parameter] ?? 0) : null;

  const moves = decisions.length;
  const agreements = total(kinds, ({ options, count }) => count * (options[0]?.pull ?? 0));
  const byChance = agreementsByChance(kinds, baselineReluctance);
  return {
    fit: {
      strategy,
      pull: valueOf('pull'),
      reluctance: valueOf('reluctance'),
      agreement: agreements / moves,
      adherence: moves - byChance < 1e-9 ? null : (agreements - byChance) / (moves - byChance),
      log_likelihood: logLikelihood,
      bic: free.length * Math.log(moves) - 2 * logLikelihood,
    },
    upperLimit(added, beside) {
      const { values: at, errors } = estimate(kinds, [added, ...beside]);
      return (at[added] ?? 0) + 1.96 * (errors[added] ?? 0);
    },
  };
}
