// Weighs the six strategies against each other on some moves, and says why the best are the best.
import { total } from '../statistics/descriptive.ts';
import { counted, decimal, listed } from '../wording.ts';
import { type Decision, STRATEGY_NAMES, type StrategyName } from './strategies.ts';
import { fitStrategy, hasRule, parametersOf, type Model } from './fit-strategy.ts';
import type { Evidence, Period, StrategyFit, Strength, Verdict } from './results.ts';

export const MIN_MOVES = 10;
/** Odds against a strategy that rule it out. Between two rules, this is 6 in BIC. */
const DECISIVE_ODDS = 20;
/** A pull or a reluctance below odds of 4 to 1 is too small to count as a strategy. */
const SUBSTANTIAL_LOG_ODDS = Math.log(4);
const FIRM_ADHERENCE = 0.67;
const PARTIAL_ADHERENCE = 0.33;
/** A runner-up with this much weight is mentioned, even when it is ruled out. */
const NOTICEABLE_WEIGHT = 0.05;
const RULES = STRATEGY_NAMES.filter(hasRule).length;

/**
 * The four rules share one prior probability, equal to no-repeat's or random's. With a full prior
 * each, someone who follows no rule would have four chances of fitting one by luck.
 */
function logSupport({ fit }: Model): number {
  return -fit.bic / 2 - (hasRule(fit.strategy) ? Math.log(RULES) : 0);
}

/**
 * A rival that is the winner plus an extra parameter always fits at least as well, so its BIC is
 * never far behind. Such a rival is ruled out when the extra parameter's whole 95% interval is
 * too small to matter. Any other rival is ruled out by the odds against it.
 */
function isRuledOut(rival: Model, winner: Model): boolean {
  const shared = parametersOf(winner.fit.strategy);
  const added = parametersOf(rival.fit.strategy).find((parameter) => !shared.includes(parameter));
  if (added) return rival.upperLimit(added, shared) < SUBSTANTIAL_LOG_ODDS;
  return logSupport(winner) - logSupport(rival) >= Math.log(DECISIVE_ODDS);
}

function strengthOf(adherence: number | null): Strength | null {
  if (adherence === null) return null;
  // Rounded as it is printed, so that the word never contradicts the figure beside it.
  const shown = Number(decimal(adherence));
  if (shown >= FIRM_ADHERENCE) return 'firm';
  return shown >= PARTIAL_ADHERENCE ? 'partial' : 'weak';
}

/** A rule's adherence is measured against no-repeat's fit, and no-repeat's against random. */
function fitAll(decisions: readonly Decision[]): Model[] {
  const noRepeat = fitStrategy(decisions, 'no-repeat', 0);
  return STRATEGY_NAMES.map((name) =>
    name === 'no-repeat' ? noRepeat : fitStrategy(decisions, name, noRepeat.fit.reluctance ?? 0),
  ).sort((a, b) => logSupport(b) - logSupport(a));
}

export function evidenceOf(decisions: readonly Decision[]): Evidence {
  const moves = decisions.length;
  const models = moves < MIN_MOVES ? [] : fitAll(decisions);
  const [winner] = models;
  if (!winner) {
    const reason = `Too few moves to tell: ${moves} on three pegs, where a fit needs ${MIN_MOVES}.`;
    return { moves, best: [], adherence: null, strength: null, reason, fits: [] };
  }
  const odds = (model: Model): number => Math.exp(logSupport(model) - logSupport(winner));
  const best = models.filter((model) => !isRuledOut(model, winner)).map(({ fit }) => fit.strategy);
  const whole = total(models, odds);
  const fits = models.map((model) => ({ ...model.fit, weight: odds(model) / whole }));
  return {
    moves,
    best,
    adherence: winner.fit.adherence,
    strength: strengthOf(winner.fit.adherence),
    reason: reasonFor(best, fits, decisions),
    fits,
  };
}

export function asPeriod(period: string, evidence: Evidence): Period {
  const optimal = evidence.fits.find((fit) => fit.strategy === 'optimal');
  return { period, ...verdictOf(evidence), optimal_adherence: optimal?.adherence ?? null };
}

export function verdictOf({ moves, best, adherence, strength }: Evidence): Verdict {
  return { moves, best, adherence, strength };
}

function whyAlone(winner: StrategyFit, runnerUp: StrategyFit): string {
  const { strategy } = winner;
  if (!hasRule(strategy)) {
    const baseline = strategy === 'random' ? 'chance' : 'avoiding the last disk';
    // See `isRuledOut`: a rival with an extra parameter always keeps some weight.
    const despite =
      runnerUp.weight < NOTICEABLE_WEIGHT
        ? ''
        : `; ${runnerUp.strategy} has a weight of ${decimal(runnerUp.weight)}, but what it adds is confidently below odds of 4 to 1`;
    return `${strategy} fits best: no rule adds anything substantial to ${baseline}${despite}.`;
  }
  const lead = decimal(runnerUp.bic - winner.bic, 1);
  return `${strategy} fits best, ahead of ${runnerUp.strategy} by ${lead} in BIC.`;
}

function whyTied(
  best: readonly StrategyName[],
  odds: number,
  decisions: readonly Decision[],
): string {
  const differing = decisions.filter(
    ({ allowed }) => new Set(best.map((name) => allowed[name])).size > 1,
  ).length;
  const moves = counted(decisions.length, 'move');
  const tie = `${listed(best)} tie`;
  if (differing === 0) return `${tie}: they allow the same choices on all ${moves}.`;
  if (!best.every(hasRule))
    return `${tie}: ${moves} neither show nor rule out anything beyond the simplest of them. The weights favour the simpler rule, so they can differ and still tie.`;
  const within = `the odds between them are no more than ${decimal(odds, 1)} to 1, where it takes ${DECISIVE_ODDS} to 1 to rule one out`;
  if (differing < decisions.length / 5)
    return `${tie}: they differ on only ${differing} of ${moves}, and ${within}.`;
  return `${tie}: they differ on ${counted(differing, 'move')}, but ${within}.`;
}

/** One sentence on why these strategies are the best. `fits` is in order, best first. */
function reasonFor(
  best: readonly StrategyName[],
  fits: readonly StrategyFit[],
  decisions: readonly Decision[],
): string {
  const [winner, runnerUp] = fits;
  if (winner && runnerUp && best.length === 1) return whyAlone(winner, runnerUp);
  return whyTied(best, oddsWithin(best, fits), decisions);
}

/** Of the first of the best against the last. */
function oddsWithin(best: readonly StrategyName[], fits: readonly StrategyFit[]): number {
  const weights = fits.filter((fit) => best.includes(fit.strategy)).map((fit) => fit.weight);
  return Math.max(...weights) / Math.min(...weights);
}

/** Why a tie is one, in a few words for a table. Null if there is none. */
export function tieInBrief({ best, fits }: Evidence): string | null {
  if (best.length < 2) return null;
  if (!best.every(hasRule)) return 'too few moves to say if a rule adds anything';
  const odds = decimal(oddsWithin(best, fits), 0);
  return odds === '1' ? 'they fit equally well' : `odds of ${odds} to 1, short of ${DECISIVE_ODDS}`;
}
