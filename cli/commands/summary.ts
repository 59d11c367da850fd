import { Command } from 'commander';
import { summarise } from '../../analysis/measures/summarise.ts';
import { summariseWithProfiles } from '../../analysis/profiles/summary.ts';
import { describeSummaryBriefly } from '../../analysis/report/describe-brief.ts';
import { paragraphsOf } from '../../analysis/report/paragraphs.ts';
import { differenceSections } from '../../analysis/report/describe-profile-differences.ts';
import { describeSummary, paperSection } from '../../analysis/report/describe-summary.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { wantsJson, warnOfMisleadingName } from '../format-option.ts';
import { examples, outOption, seed } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags {
  seed: number;
  full?: boolean;
  paper?: boolean;
  profiles?: boolean;
  json?: boolean;
  out?: string;
}

/** Up to this many moves, fitting the profiles takes only a few seconds. */
const MOST_MOVES_UNASKED = 100_000;

async function run(files: string[], options: Options): Promise<void> {
  const { out } = options;
  const sessions = scoreEach(await readSessionLogs(files, options));
  const mostMoves = options.profiles ? Infinity : MOST_MOVES_UNASKED;
  const summary = withProgress((onProgress) =>
    (options.profiles ?? wantsJson(options))
      ? summariseWithProfiles(sessions, { seed: options.seed, onProgress, mostMoves })
      : summarise(sessions, { seed: options.seed, onProgress }),
  );
  const screen = out ? undefined : process.stdout;
  const description = {
    ...(options.full ? describeSummary(summary) : describeSummaryBriefly(summary, screen)),
    ...(options.paper && {
      findings: undefined,
      headlines: [],
      sections: [paperSection(summary)],
      method: [],
    }),
  };
  if (options.profiles)
    description.sections.push(
      ...differenceSections(summary).filter(({ detail }) => options.full ?? !detail),
    );
  warnOfMisleadingName(out, 'text');
  await writeOutput(
    wantsJson(options)
      ? `${JSON.stringify({ ...summary, paragraphs: paragraphsOf(summary) }, null, 2)}\n`
      : terminalText(description, screen?.columns),
    out,
  );
}

export const command = addAnalysisInput(new Command('summary'))
  .description('compare conditions and blocks, with intervals, effect sizes and reliability')
  .option('--seed <n>', 'the seed of the resampling', seed, 1)
  .option('--full', 'every contrast and table, who was counted, and the method')
  .option('--paper', 'only a Methods and a Results paragraph, drafted from the design and the data')
  .option(
    '--profiles',
    'also compare planned share, horizon and skill (--json does, up to 100,000 moves)',
  )
  .option('--no-profiles', 'leave them out of the JSON, which is quicker')
  .option('--json', 'write every result as JSON')
  .addOption(outOption())
  .addHelpText('after', examples('summary moves.csv', 'summary --db lab.db --study pilot --json'))
  .action(run);
