// A study's `exclude_if` rules. They decide only who is analysed: never who finishes or is paid.
import { attentionFailures } from '../../core/answers.ts';
import type { ExclusionRule } from '../../core/study/analysis-plan.ts';
import { flagsAmong } from '../scoring/flags.ts';
import type { ScoredSession } from '../scoring/score.ts';
import { scoreOf } from './measures.ts';

/** In the study file's own terms, such as `solved_rate below 0.2 in training`. */
export function ruleText({ flag, status, measure, below, above, block }: ExclusionRule): string {
  const limits = Object.entries({ below, above }).filter(([, limit]) => limit !== undefined);
  const range = limits.map((limit) => limit.join(' ')).join(' or ');
  const test = status ?? (flag ? `flagged ${flag} ${range}`.trimEnd() : `${measure} ${range}`);
  return block === undefined ? test : `${test} in ${block}`;
}

/** A score that equals a limit stays, whatever the noise of binary arithmetic. */
const ROUNDING = 1e-9;

function meets(session: ScoredSession, rule: ExclusionRule): boolean {
  const { flag, status, measure, below = -Infinity, above = Infinity, block } = rule;
  if (status) return session.status === status;
  if (flag === 'automated') return session.automated === true;
  if (flag === 'failed_attention') {
    const answers = session.answers?.filter((one) => block === undefined || one.block === block);
    return attentionFailures(answers ?? []) > (rule.above ?? 0);
  }
  const trials = session.trials.filter(
    ({ row }) => !row.practice && (block === undefined || row.block === block),
  );
  if (flag) return flagsAmong(trials).includes(flag);
  const score = measure ? scoreOf(measure, trials) : null;
  return score !== null && (score < below - ROUNDING || score > above + ROUNDING);
}

/** The first of its study's rules that the session meets, as text. Null if it meets none. */
export function ruleMetBy(session: ScoredSession): string | null {
  const rule = session.analysis_plan?.exclude_if.find((one) => meets(session, one));
  return rule ? ruleText(rule) : null;
}
