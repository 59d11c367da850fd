// What jsPsych saves, as JSON or CSV, from an experiment that uses our plugin: one row a trial,
// with the raw events in one cell. They go through the same replay as a live session's.
import { parse } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../core/errors.ts';
import { eventSchema, type TrialEvent } from '../../../core/events.ts';
import { parseProblem } from '../../../core/puzzle/problem.ts';
import { pegNames, type Problem } from '../../../core/puzzle/state.ts';
import { settings as settingSchemas } from '../../../core/study/file/values.ts';
import { DEFAULT_SETTINGS, type TrialSettings } from '../../../core/study/settings.ts';
import { isTrialEvent, replayTrial } from '../../../core/trial/replay.ts';
import type { TaskRow } from '../../../core/trial-log.ts';
import { BACKWARDS_CLOCK, backwardsRows, timeCells } from '../clock.ts';
import {
  checkWidth,
  isMissing,
  optionalCell,
  parseWholeNumber,
  plainName,
  requiredLabelCell,
  wholeNumberCell,
  type LogSheet,
  type ReadCell,
} from '../columns.ts';
import { BadRows } from '../faults.ts';
import type { SheetRow } from '../rows.ts';
import { sessionCells, type FoundTrial } from '../sessions.ts';
import type { LogFormat, LogReader } from './formats.ts';

const TRIAL_TYPE = 'tower-of-hanoi';
/** jsPsych has no column for the participant. These are the usual ones, best first. */
const ID_COLUMNS = [
  'participant',
  'participant_id',
  'subject',
  'subject_id',
  'prolific_pid',
  'worker_id',
  'run_id',
];

interface TrialRecord {
  row: SheetRow;
  problem: Problem;
  played: TrialEvent[];
}

function parseList(text: string): Record<string, unknown>[] {
  try {
    return z.array(z.looseObject({})).parse(JSON.parse(text));
  } catch {
    throw new InputError(
      'The events are not a whole JSON list. A spreadsheet cuts long cells: use the file that jsPsych saved.',
    );
  }
}

/** A trial's `events` cell. They are checked as the server checks them, but have no `seq`. */
function parseEvents(text: string, { pegs }: Problem): TrialEvent[] {
  const names = pegNames(pegs);
  return parseList(text).map((fields, index) => {
    const fault = (cause: string): InputError => new InputError(`Event ${index + 1} ${cause}.`);
    const { data: event, error } = eventSchema.safeParse({ trial: 1, ...fields, seq: 1 });
    const issue = error?.issues[0];
    if (issue) throw fault(`has a bad ${issue.path.join('.')} (${issue.message})`);
    if (!event || !isTrialEvent(event)) throw fault('is not an event of a trial');
    if (event.type === 'move' && !(names.includes(event.from) && names.includes(event.to))) {
      throw fault(`goes from ${event.from} to ${event.to}, but there are ${pegs} pegs`);
    }
    return event;
  });
}

const SAVED_SETTINGS = z.object(settingSchemas);

function savedObject(text: string): object {
  try {
    return z.looseObject({}).parse(JSON.parse(text));
  } catch {
    throw new InputError(
      'The trial_settings are not a JSON object. Use the file that jsPsych saved.',
    );
  }
}

/** They are checked as a study file's would be, where a key without a value is left out. */
function parseSettings(text: string): TrialSettings {
  const saved = savedObject(text);
  const written: unknown = JSON.parse(
    JSON.stringify(saved),
    (_, value: unknown) => value ?? undefined,
  );
  const issue = SAVED_SETTINGS.safeParse(written).error?.issues[0];
  if (!issue) return { ...DEFAULT_SETTINGS, ...saved };
  throw new InputError(`The trial_settings have a bad ${issue.path.join('.')} (${issue.message}).`);
}

/** What a page saves for everyone whose link has no ID. They are not one person. */
const NO_ID = 'anonymous';
/** JATOS gives each run of a study a folder, and each of its components a folder in that. */
const JATOS_RESULT = /(study[_-]result_\d+)[\\/]comp[_-]result_\d+[\\/][^\\/]+$/;

function idInName({ name }: LogSheet): { text: string; source: string } {
  const run = JATOS_RESULT.exec(name)?.[1];
  if (run) return { text: run, source: "name of JATOS's folder" };
  return { text: parse(name).name, source: "file's name" };
}

function participantCell(log: LogSheet): ReadCell<string> {
  const [column, another] = ID_COLUMNS.filter(log.has);
  if (another && column !== 'participant') {
    log.warn(
      null,
      `The ID is taken from ${column}. --columns participant=NAME names another column.`,
    );
  }
  const id = idInName(log);
  if (!column) {
    log.warn(null, `The ${id.source} serves as the ID. --columns participant=NAME names a column.`);
    return () => id.text;
  }
  const stated = requiredLabelCell(log, column);
  return (row) => {
    if (stated(row) !== NO_ID) return stated(row);
    log.warn(null, `The ID is "${NO_ID}", so the ${id.source} serves instead.`);
    return id.text;
  };
}

/** A sheet has only text. A value gets its type back where that loses nothing, as 007 would. */
function savedValue(cell: string): TaskRow[string] {
  if (/^(true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
  return Number.isFinite(Number(cell)) && String(Number(cell)) === cell ? Number(cell) : cell;
}

/** What another plugin's trial saved, without the IDs, which an export gives only on request. */
function savedBy(log: LogSheet): ReadCell<TaskRow> {
  const ids = [...ID_COLUMNS, log.nameOf('participant')].map(plainName);
  const kept = [...log.header.entries()].filter(([, name]) => !ids.includes(plainName(name)));
  return ({ cells }) =>
    Object.fromEntries(
      kept.flatMap(([at, name]) => {
        const cell = cells[at] ?? '';
        return cell === '' || cell === 'null' ? [] : [[name, savedValue(cell)]];
      }),
    );
}

function open(log: LogSheet): LogReader {
  const session = sessionCells(log, participantCell(log));
  const [type, start, goal] = [log.text('trial_type'), log.text('start'), log.text('goal')];
  const [events, outcome] = [log.text('events'), log.text('outcome')];
  const saved = log.text('trial_settings');
  const pegs = optionalCell(log, 'pegs', parseWholeNumber);
  const otherData = savedBy(log);
  const index = wholeNumberCell(log, 'trial_index');
  const isIndexed = log.has('trial_index');
  const moveLimit = optionalCell(log, 'move_limit', parseWholeNumber);
  const [timeLimit, planning] = [timeCells(log, 'time_limit_s'), timeCells(log, 'planning_s')];

  function recordOf(row: SheetRow): TrialRecord {
    if ([start, goal, events].every((cell) => isMissing(cell(row)))) {
      throw log.error(
        row,
        'The trial saved no start, goal or events. In version 1.0.0 of the plugin, that happens when the experiment ends it with finishTrial or abortExperiment.',
      );
    }
    const stated = { start: start(row), goal: goal(row), pegs: pegs(row) ?? undefined };
    const problem = log.at(row, () => parseProblem(stated));
    return { row, problem, played: log.at(row, () => parseEvents(events(row), problem)) };
  }

  function trialOf({ row, problem, played }: TrialRecord, trial: number): FoundTrial {
    const settings = isMissing(saved(row))
      ? undefined
      : log.at(row, () => parseSettings(saved(row)));
    const rules = {
      ...settings,
      ...problem,
      ...session.design(row),
      trial,
      time_limit_s: log.has('time_limit_s') ? timeLimit.read(row) : undefined,
      move_limit: log.has('move_limit') ? moveLimit(row) : undefined,
      planning_s: planning.read(row) ?? 0,
    };
    const replayed = replayTrial(rules, played);
    if (backwardsRows(replayed.moves).length > 0) log.warn(row, BACKWARDS_CLOCK);
    const endsOtherwise =
      !isMissing(outcome(row)) && outcome(row) !== (replayed.end?.reason ?? 'unfinished');
    if (endsOtherwise || replayed.observed.disagreements > 0) {
      log.warn(
        row,
        'The browser claims something that the replay contradicts. The replay is scored.',
      );
    }
    return { row, who: session.who(row), log: { ...replayed, factors: rules.factors, settings } };
  }

  function inRunningOrder(rows: SheetRow[]): SheetRow[] {
    if (!isIndexed) return rows;
    const ordered = rows.toSorted((a, b) => index(a) - index(b));
    ordered.forEach((row, position) => {
      const previous = ordered[position - 1];
      if (!previous || index(previous) !== index(row)) return;
      throw log.needsOption(
        row,
        `trial_index ${index(row)} is also on ${log.unit} ${previous.line}, so the file has more than one run. Name the column that tells them apart: --columns participant=NAME or session=NAME.`,
      );
    });
    return ordered;
  }

  /** Trials keep the plugin's numbers, unless an experiment has given one twice. */
  function trialsOf(rows: SheetRow[]): (() => FoundTrial)[] {
    const records = inRunningOrder(rows).map((row) => {
      try {
        return recordOf(row);
      } catch (error) {
        if (error instanceof BadRows) return error;
        throw error;
      }
    });
    const numbers = records.flatMap((record, position) =>
      record instanceof BadRows ? [] : (record.played[0]?.trial ?? position + 1),
    );
    const distinct = new Set(numbers).size === numbers.length;
    if (!distinct) log.warn(null, 'Trial numbers repeat, so trials are counted in the order run.');
    return records.map((record, position) => () => {
      if (record instanceof BadRows) throw record;
      return trialOf(record, (distinct ? record.played[0]?.trial : undefined) ?? position + 1);
    });
  }

  return {
    survey(row) {
      timeLimit.survey(row);
      planning.survey(row);
    },
    sessionKey(row) {
      checkWidth(log, row);
      if (type(row).toLowerCase() !== TRIAL_TYPE || outcome(row) === 'demonstrated') return null;
      // A row without a place in the order is left out here, and not its whole session later.
      if (isIndexed) index(row);
      return session.sessionKey(row);
    },
    trialsOf,
    taskRow(row) {
      try {
        return { key: session.sessionKey(row), data: otherData(row) };
      } catch (error) {
        // A row from before the ID was asked for has none.
        if (error instanceof BadRows) return { key: null, data: otherData(row) };
        throw error;
      }
    },
  };
}

export const JSPSYCH: LogFormat = {
  name: "our plugin's jsPsych data",
  required: ['trial_type', 'start', 'goal', 'events'],
  optional: [
    'trial_index',
    'pegs',
    'outcome',
    'time_limit_s',
    'move_limit',
    'planning_s',
    'trial_settings',
  ],
  open,
};

/** Such as another task's data, or the file of someone who left during the instructions. */
export const OTHER_JSPSYCH: LogFormat = {
  name: 'jsPsych data',
  required: ['trial_type', 'time_elapsed'],
  optional: [],
  open(log) {
    log.warn(
      null,
      "Skipped: this jsPsych data lacks the start, goal and events that our plugin saves. Only Hanoi Lab's own jsPsych plugin is read, and no other puzzle, such as the Tower of London. If each row is a Tower of Hanoi move, name its columns with --columns.",
    );
    return null;
  },
};
