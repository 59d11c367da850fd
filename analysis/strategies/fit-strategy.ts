// A strategy's model gives each legal move the log odds pull × (the rule allows it) less
// reluctance × (it is of the same disk as the last). Neither parameter may be negative.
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

/** Wide enough to matter only for a player who never lapses. */
const PRIOR_SD = 10;

/** No-repeat is the background alone, and random is not even that. */
export function hasRule(strategy: StrategyName): boolean {
  return strategy !== 'no-repeat' && strategy !== 'random';
}

export function parametersOf(strategy: StrategyName): Parameter[] {
  if (hasRule(strategy)) return ['pull', 'reluctance'];
  return strategy === 'no-repeat' ? ['reluctance'] : [];
}

/** The value that each parameter multiplies, for one option. */
type Features = Record<Parameter, number>;

/** Decisions that look alike to one strategy's model. There are about a dozen kinds. */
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
 * Equal for decisions of one kind. An option is allowed or not, and of the last disk or not. Each
 * of those four sorts has three bits: two count the options not chosen, and one marks the chosen.
 */
function keyOf({ options, chosen, sameDisk, allowed }: Decision, strategy: StrategyName): number {
  let key = 0;
  for (let option = 0; option < options; option++) {
    const sort =
      2 * Number(includes(allowed[strategy], option)) + Number(includes(sameDisk, option));
    key += (option === chosen ? 4 : 1) << (3 * sort);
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
    .map((held) => free.filter((parameter) => parameter !== held))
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
  /** The top of one parameter's 95% interval, when it is fitted beside only some others. */
  upperLimit: (added: Parameter, beside: readonly Parameter[]) => number;
}

/** `background` is the reluctance against which adherence is measured. */
export function fitStrategy(
  decisions: readonly Decision[],
  strategy: StrategyName,
  background: number,
): Model {
  const kinds = kindsOf(decisions, strategy);
  const free = parametersOf(strategy);
  const { values, logLikelihood } = withinBounds(kinds, free);
  const valueOf = (parameter: Parameter): number | null =>
    free.includes(parameter) ? (values[parameter] ?? 0) : null;

  const moves = decisions.length;
  const agreements = total(kinds, ({ options, count }) => count * (options[0]?.pull ?? 0));
  const byChance = agreementsByChance(kinds, background);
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
