// The Tower of Hanoi task of PEBL (pebl.sourceforge.net) writes a log of states, with names and a
// notation of its own. Step 0 is a trial's start.
import { groups } from 'd3-array';
import { parseWholeNumber, wholeNumberCell, type LogSheet } from '../columns.ts';
import { NotALog } from '../faults.ts';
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

/** The first run is named as it was before the file grew, so that an import knows it again. */
function inRun({ who, ...trial }: FoundTrial, run: number): FoundTrial {
  const session = run === 1 ? who.session : `${who.session ?? who.participant}-run-${run}`;
  return { ...trial, who: { ...who, session } };
}

function open(file: LogSheet): LogReader {
  const { order, decimal, sessionPerFile } = file.options;
  const log = file.withOptions({ ...PEBL_OPTIONS, order, decimal, sessionPerFile });
  const states = openStateLog(log);
  const trialOf = wholeNumberCell(log, 'trial');
  const step = log.text('step');
  const isStart = (row: SheetRow): boolean => parseWholeNumber(step(row)) === 0;

  /** Started again with the same ID, PEBL adds to the file and counts trials from 1 again. */
  function runsOf(rows: readonly SheetRow[]): SheetRow[][] {
    const runs: SheetRow[][] = [[]];
    const started = new Set<number>();
    for (const row of rows) {
      if (isStart(row) && started.has(trialOf(row))) {
        log.warn(row, 'A trial number is used again, so another session starts here.');
        runs.push([]);
        started.clear();
      }
      if (isStart(row)) started.add(trialOf(row));
      runs.at(-1)?.push(row);
    }
    return runs;
  }

  function withoutStart(row: SheetRow): never {
    throw log.error(
      row,
      `Trial ${trialOf(row)} of ${log.text('participant')(row)} has no step 0 to give its start.`,
    );
  }

  function trialsOf(rows: SheetRow[]): (() => FoundTrial)[] {
    return runsOf(rows).flatMap((run, index) => {
      const started = new Set(run.filter(isStart).map(trialOf));
      const orphans = run.filter((row) => !started.has(trialOf(row)));
      return [
        ...states
          .trialsOf(run.filter((row) => started.has(trialOf(row))))
          .map((read) => () => inRun(read(), index + 1)),
        ...groups(orphans, trialOf).map(
          ([, [first]]) =>
            () =>
              withoutStart(first as SheetRow),
        ),
      ];
    });
  }

  const state = log.text('state');
  function survey(row: SheetRow): void {
    // PEBL's Tower of London has the same columns. Its states list the balls on each peg.
    if (state(row).includes('|')) {
      throw new NotALog(
        `${log.name}: This is PEBL's Tower of London, which is another puzzle. Only the Tower of Hanoi is scored: its files are named toh-ID.csv.`,
      );
    }
    states.survey(row);
  }

  return { ...states, survey, trialsOf, advice: undefined };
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
