import { z } from 'zod';
import { InputError } from '../../../core/errors.ts';
import { eventSchema, type TrialEvent } from '../../../core/events.ts';
import { pegNames, type Problem } from '../../../core/puzzle/state.ts';
import { isTrialEvent } from '../../../core/trial/replay.ts';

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
export function parseEvents(text: string, { pegs }: Problem): TrialEvent[] {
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
