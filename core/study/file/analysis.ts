// Checks the meaning of a study file's exclusion rules and primary outcome.
import type { ExclusionRule } from '../analysis-plan.ts';
import { suggestion, type Path, type Report } from './mistakes.ts';
import { hasAttentionCheck } from './questions.ts';
import type { StudyFile } from './schema.ts';

function checkLimits(rule: ExclusionRule, path: Path, report: Report): void {
  const { measure, below, above } = rule;
  const limits = Object.entries({ below, above }).filter(([, limit]) => limit !== undefined);
  if (measure && limits.length === 0) report(path, 'A "measure" needs "below" or "above".');
  const isShare = measure?.endsWith('_rate') || measure === 'conflict_cost';
  for (const [key, limit = 0] of limits) {
    if (!measure) report([...path, key], `"${key}" goes with a "measure".`);
    else if (isShare && Math.abs(limit) > 1) {
      report([...path, key], `${measure} is a share of 1. For ${limit}%, write ${limit / 100}.`);
    }
  }
  if (below !== undefined && above !== undefined && below > above) {
    report(path, `Every score is below ${below} or above ${above}. Swap the two.`);
  }
}

function checkAttentionRule(
  file: StudyFile,
  rule: ExclusionRule,
  path: Path,
  report: Report,
): void {
  const { block, below, above = 0 } = rule;
  if (!hasAttentionCheck(file, block)) {
    const where = block === undefined ? 'The study' : `The block "${block}"`;
    report(
      [...path, 'flag'],
      `${where} has no attention check. Give a question an expected answer ("expect").`,
    );
  }
  if (below !== undefined || !Number.isInteger(above) || above < 0)
    report(path, 'Say how many checks may be failed as a whole number, such as "above: 1".');
}

export function checkAnalysis(file: StudyFile, report: Report): void {
  const tested = file.blocks
    .filter(({ practice, questions }) => !practice && !questions)
    .map(({ name }) => name);
  const checkBlock = (block: string | undefined, path: Path): void => {
    if (block === undefined || tested.includes(block)) return;
    report(path, `There is no test block "${block}". ${suggestion(block, tested)}`);
  };

  checkBlock(file.primary_block, ['primary_block']);
  if (file.primary_block && !file.primary_outcome) {
    report(['primary_block'], 'Name the measure too, such as "primary_outcome: solved_rate".');
  }
  file.exclude_if?.forEach((rule, index) => {
    const path = ['exclude_if', index];
    if ([rule.flag, rule.status, rule.measure].filter(Boolean).length !== 1) {
      report(path, 'A rule takes exactly one of "flag", "status" and "measure".');
    }
    if (rule.status && rule.block) {
      report([...path, 'block'], 'A "status" is of the whole session. Remove "block".');
    }
    if (rule.flag === 'failed_attention') return checkAttentionRule(file, rule, path, report);
    checkLimits(rule, path, report);
    checkBlock(rule.block, [...path, 'block']);
  });
}
