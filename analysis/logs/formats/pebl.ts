// The Tower of Hanoi task of PEBL (pebl.sourceforge.net) writes a log of states, with names and a
// notation of its own. Step 0 is a trial's start.
import { wholeNumberCell, type LogSheet } from '../columns.ts';
import type { LogOptions } from '../options.ts';
import type { SheetRow } from '../rows.ts';
import type { FoundTrial } from '../sessions.ts';
import type { LogFormat, LogReader } from './formats.ts';
import { openStateLog } from './state-log.ts';

const PEBL_OPTIONS: LogOptions = {
  columns: { participant: 'sub', state: 'current', goal: 'end', time_ms: 'trialtime' },
  labels: ['1', '2', '3'],
  diskOrder: 'largest-first',
  clock: 'trial',
};

function open(file: LogSheet): LogReader {
  const { order, decimal, sessionPerFile } = file.options;
  const log = file.withOptions({ ...PEBL_OPTIONS, order, decimal, sessionPerFile });
  const states = openStateLog(log);
  const trialOf = wholeNumberCell(log, 'trial');
  const stepOf = wholeNumberCell(log, 'step');

  /** Started again with the same ID, PEBL adds to the file and counts trials from 1 again. */
  function runsOf(rows: readonly SheetRow[]): SheetRow[][] {
    const runs: SheetRow[][] = [[]];
    const started = new Set<number>();
    for (const row of rows) {
      if (stepOf(row) === 0 && started.has(trialOf(row))) {
        log.warn(row, 'A trial number is used again, so another session starts here.');
        runs.push([]);
        started.clear();
      }
      if (stepOf(row) === 0) started.add(trialOf(row));
      runs.at(-1)?.push(row);
    }
    return runs;
  }

  function checkStarts(run: readonly SheetRow[]): void {
    const started = new Set(run.filter((row) => stepOf(row) === 0).map(trialOf));
    const orphan = run.find((row) => !started.has(trialOf(row)));
    if (orphan)
      throw log.error(
        orphan,
        `Trial ${trialOf(orphan)} of ${log.text('participant')(orphan)} has no step 0 to give its start.`,
      );
  }

  function trialsOf(rows: SheetRow[]): FoundTrial[] {
    return runsOf(rows).flatMap((run, index) => {
      checkStarts(run);
      const trials = states.trialsOf(run);
      // The first run is named as it was before the file grew, so that an import knows it again.
      if (index === 0) return trials;
      return trials.map(({ who, ...trial }) => ({
        ...trial,
        who: { ...who, session: `${who.session ?? who.participant}-run-${index + 1}` },
      }));
    });
  }

  return { ...states, trialsOf };
}

export const PEBL: LogFormat = {
  name: 'a PEBL file',
  required: ['sub', 'trial', 'current', 'end', 'step', 'trialtime'],
  optional: [],
  open,
};

export const PEBL_SUMMARY: LogFormat = {
  name: 'a PEBL summary',
  required: ['sub', 'trial', 'shortest', 'startconf', 'endconf'],
  optional: [],
  open(log) {
    log.warn(
      null,
      'Skipped: a PEBL summary has no moves. They are in the file without "summary" in its name.',
    );
    return null;
  },
};
