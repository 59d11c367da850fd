// `score` from start to exit, on move logs in which each participant's rows are together.
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'simple-statistics';
import { positionOf } from '../../core/puzzle/position.ts';
import { allStates } from '../../core/puzzle/state.ts';
import { pick, seededRandom } from '../../core/random.ts';
import { inScratchFolder, interleaved, measureCommand, type Figure } from './measure.ts';

const MOVES = 1_000_000;
const TARGET_RATE = 150_000;
const SMALL_HEAP_MB = 64;
const TRIALS_EACH = 15;
const MOVES_A_TRIAL = 25;

/** Random walks on five-disk problems, with the unrounded times that a browser gives. */
function writeLog(path: string, moves: number) {
  const random = seededRandom(1);

  const goals = Array.from({ length: 40 }, () => pick(allStates(5).slice(81), random));
  const file = openSync(path, 'w');
  writeSync(file, 'participant,condition,trial,start,goal,from,to,time_ms\n');
  for (let played = 0; played < moves / MOVES_A_TRIAL; played++) {
    const goal = pick(goals, random);
    const trial = `p${Math.floor(played / TRIALS_EACH)},control,${(played % TRIALS_EACH) + 1},AAAAA,${goal}`;
    let [state, time, rows] = ['AAAAA', 0, ''];
    for (let move = 0; move < MOVES_A_TRIAL; move++) {
      const option = pick(
        positionOf(state, goal).options.filter((next) => next.state !== goal),
        random,
      );
      time += 500 + random() * 3000;
      rows += `${trial},${option.from},${option.to},${time.toFixed(1)}\n`;
      state = option.state;
    }
    writeSync(file, rows);
  }
  closeSync(file);
}

async function score(log: string, moves: number, table: string, nodeFlags?: string[]) {
  const args = ['score', log, '--table', table, '--out', `${log}.out`];
  const { seconds, cpuSeconds, megabytes, stderr } = await measureCommand(args, nodeFlags);
  if (!stderr.includes(`${moves.toLocaleString('en')} moves:`)) throw new Error(stderr);
  return { rate: moves / seconds, cpuRate: moves / cpuSeconds, megabytes };
}

const thousands = (rates: number[]) =>
  (Math.round(median(rates) / 1000) * 1000).toLocaleString('en');

export default (): Promise<Figure[]> =>
  inScratchFolder(async (folder) => {
    const [log, longLog] = [join(folder, 'log.csv'), join(folder, 'long.csv')];
    writeLog(log, MOVES);
    writeLog(longLog, 5 * MOVES);
    const results = await interleaved(3, {
      trials: () => score(log, MOVES, 'trials'),
      participants: () => score(log, MOVES, 'participants'),
      moves: () => score(log, MOVES, 'moves'),
    });
    const memory = median(results.trials.map(({ megabytes }) => megabytes));
    const long = await score(longLog, 5 * MOVES, 'trials');
    // Node lets garbage pile up while there is room, so only a small heap shows what is kept.
    const capped = await score(longLog, 5 * MOVES, 'trials', [
      `--max-old-space-size=${SMALL_HEAP_MB}`,
    ]);

    return [
      ...Object.entries(results).map(([table, runs]) => ({
        measure: `score 1,000,000 moves to the ${table} table`,
        result: `${thousands(runs.map(({ rate }) => rate))} moves/s (${thousands(runs.map(({ cpuRate }) => cpuRate))} a CPU second)`,
        target: '150,000 moves/s',
        met: median(runs.map(({ rate }) => rate)) >= TARGET_RATE,
      })),
      {
        measure: 'peak memory for 1,000,000 and 5,000,000 moves',
        result: `${memory} MB and ${long.megabytes} MB`,
      },
      {
        measure: `peak memory for 5,000,000 moves, with the heap held to ${SMALL_HEAP_MB} MB`,
        result: `${capped.megabytes} MB`,
      },
    ];
  });
