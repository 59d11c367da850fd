// Each result as the terminal prints it.
import { describeRecovery } from '../../analysis/report/describe-recovery.ts';
import { describeStrategies } from '../../analysis/report/describe-strategies.ts';
import { describeSummary } from '../../analysis/report/describe-summary.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import type { Recovery, StrategyAnalysis, Summary } from '../../index.ts';

export const summaryText = (summary: Summary) => terminalText(describeSummary(summary));
export const strategiesText = (analysis: StrategyAnalysis) =>
  terminalText(describeStrategies(analysis));
export const recoveryText = (recovery: Recovery) => terminalText(describeRecovery(recovery));
