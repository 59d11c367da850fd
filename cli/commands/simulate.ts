import { Command, InvalidArgumentError, Option } from 'commander';
import {
  TABLE_FORMAT_NAMES,
  TABLE_FORMATS,
  type TableFormat,
} from '../../analysis/formats/formats.ts';
import { scoreSession } from '../../analysis/scoring/score.ts';
import { PLAYER_NAMES } from '../../analysis/simulation/player.ts';
import {
  DEFAULT_LAPSE,
  simulateSessions,
  type PlayerOptions,
  type SimulationOptions,
} from '../../analysis/simulation/simulate.ts';
import { STRATEGIES, STRATEGY_NAMES } from '../../analysis/strategies/strategies.ts';
import type { Row } from '../../analysis/tables/columns.ts';
import { SCORED_TABLES } from '../../analysis/tables/tables.ts';
import { alignedTable, counted } from '../../analysis/wording.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { importIntoFile } from '../../lab/imports.ts';
import { readDesign, storeRehearsedDesign } from '../../lab/study-files.ts';
import { findStudyFile } from '../find-files.ts';
import { chooseFormat, formatOption } from '../format-option.ts';
import { examples, outOption, probability, seed, wholeNumber } from '../options.ts';
import { tell, writeOutput } from '../output.ts';

interface Options extends SimulationOptions {
  condition?: Record<string, PlayerOptions>;
  db?: string;
  format?: TableFormat;
  out?: string;
}

/** Adds such as `guided:strategy=optimal,lapse=0.2` to the conditions named so far. */
function conditionPlayers(text: string, earlier: Options['condition'] = {}): Options['condition'] {
  const [, name, pairs] = /^(.+):([^:]+)$/.exec(text) ?? [];
  const usage = `Write NAME:KEY=VALUE, such as guided:lapse=0.05. The keys are lapse, horizon and strategy (${PLAYER_NAMES.join(', ')}).`;
  if (name === undefined || pairs === undefined) throw new InvalidArgumentError(usage);
  const own = { ...earlier[name] };
  for (const pair of pairs.split(',')) {
    const [key, value = ''] = pair.split('=').map((part) => part.trim());
    const strategy = PLAYER_NAMES.find((one) => one === value);
    if (key === 'lapse') own.lapse = probability(value);
    else if (key === 'horizon') own.horizon = wholeNumber(0)(value);
    else if (key === 'strategy' && strategy) own.strategy = strategy;
    else throw new InvalidArgumentError(usage);
  }
  return { ...earlier, [name]: own };
}

function* movesOf(logs: Iterable<SessionLog>): Generator<Row> {
  for (const log of logs) yield* SCORED_TABLES.moves.rowsOf(scoreSession(log));
}

async function run(path: string, { db: file, format, out, ...options }: Options): Promise<void> {
  const studyFile = await findStudyFile(path, out);
  const study = readDesign(studyFile, tell);
  // Played afresh on each pass, as a million sessions would not fit in memory.
  const logs = {
    [Symbol.iterator]: () => simulateSessions(study, { ...options, conditions: options.condition }),
  };
  if (file === undefined) {
    const table = { name: 'moves', columns: SCORED_TABLES.moves.columns, rows: movesOf(logs) };
    const { write } = TABLE_FORMATS[chooseFormat(TABLE_FORMAT_NAMES, { format, out })];
    return writeOutput(write(table), out);
  }
  const { added, duplicates } = await importIntoFile(file, 'create', ({ addLogs }) =>
    addLogs(study.id, logs, 'simulated'),
  );
  tell(`Added ${counted(added, 'simulated session')} to "${study.id}" in ${file}.`);
  if (duplicates > 0) tell(`Already there: ${duplicates}. Another --seed gives new players.`);
  await storeRehearsedDesign(file, studyFile, tell);
}

const strategyHelp = alignedTable([
  ...STRATEGY_NAMES.map((name) => [`  ${name}`, STRATEGIES[name].description]),
  ['  switching', 'searches, and plans once the next subgoal is within a horizon, as people do'],
]);

export const command = new Command('simulate')
  .description('play a study with simulated participants, into a move log or a database')
  .argument('<study>', 'the study file')
  .addOption(
    new Option('--strategy <name>', 'how they play; without it, each rule in turn').choices(
      PLAYER_NAMES,
    ),
  )
  .option(
    '--horizon <moves>',
    'how far ahead switching players plan (default: from 0 to 32)',
    wholeNumber(0),
  )
  .option('--participants <n>', 'how many', wholeNumber(1, 1_000_000), 30)
  .option('--lapse <p>', 'the chance that a move is random', probability, DEFAULT_LAPSE)
  .option(
    '--condition <name:key=value,...>',
    'another strategy, horizon or lapse for one condition; repeat it for others',
    conditionPlayers,
  )
  .option('--seed <n>', 'the same seed gives the same players', seed, 1)
  .addOption(
    new Option('--db <file>', 'store the sessions here, marked as simulated').conflicts('out'),
  )
  .addOption(formatOption(TABLE_FORMAT_NAMES).conflicts('db'))
  .addOption(outOption())
  .addHelpText('after', `\nStrategies:\n${strategyHelp.join('\n')}`)
  .addHelpText(
    'after',
    examples(
      'simulate study.yaml --strategy subgoaling --participants 40 --lapse 0.1 --seed 7 --out moves.csv',
      'simulate study.yaml --strategy switching --horizon 4 --out moves.csv',
      'simulate study.yaml --strategy switching --horizon 2 --condition guided:horizon=8 --db rehearsal.db',
      'simulate study.yaml --db hanoi-lab.db',
    ),
  )
  .action(run);
