// The events that a browser sends. They are stored exactly as sent, further fields included, so
// these schemas only check; they never transform. The participant's page imports the types alone.
import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { maxDisks, MIN_PEGS } from './puzzle/problem.ts';
import { PEGS } from './puzzle/state.ts';

export const END_REASONS = ['solved', 'timeout', 'move_limit', 'gave_up'] as const;
export type EndReason = (typeof END_REASONS)[number];

const text = z.string().max(LIMITS.fieldLength);
const peg = z.enum(PEGS);
const duration = z.number().min(0).max(LIMITS.timeMs);
const disk = z
  .int()
  .min(1)
  .max(maxDisks(MIN_PEGS))
  .optional()
  .describe('Which disk, where the appearance lets any be tried. Otherwise it is the top one.');
const trialNumber = z.int().min(1);

const anyEvent = z.object({
  seq: z
    .int()
    .min(1)
    .max(LIMITS.eventsPerSession, `over the limit of ${LIMITS.eventsPerSession} events a session`)
    .describe('Counts from 1 within a session.'),
});

const trialEvent = anyEvent.extend({
  trial: trialNumber,
  time_ms: duration.describe("Since the trial's onset."),
});

const pressEvent = trialEvent.extend({
  input: z.enum(['mouse', 'touch', 'pen', 'keyboard', 'assistive', 'demonstration']).optional(),
  gesture: z.enum(['drag', 'tap', 'key', 'typed']).optional(),
  synthetic: z.boolean().optional().describe('A script made the input, not a device.'),
});

const taskEvent = anyEvent.extend({ block: text });

const inputEvent = pressEvent.extend({ from: peg });

export const eventSchema = z.discriminatedUnion('type', [
  trialEvent
    .extend({
      type: z.literal('trial_start'),
      onset_at_ms: z.number().optional().describe("The browser's wall clock at the onset."),
    })
    .describe('The frame that shows the board.'),
  inputEvent.extend({ type: z.literal('pickup'), disk }).describe('A disk is lifted.'),
  inputEvent.extend({ type: z.literal('putback') }).describe('A disk returns to its own peg.'),
  inputEvent
    .extend({
      type: z.literal('refused_pickup'),
      reason: z.enum(['empty_peg', 'planning', 'lockout']),
    })
    .describe('A try to lift a disk from an empty peg, or while the board is locked.'),
  inputEvent
    .extend({
      type: z.literal('move'),
      to: peg,
      disk,
      legal: z.boolean().optional().describe("The browser's opinion, checked against the replay."),
    })
    .describe('An attempt to put a disk on another peg, legal or not.'),
  trialEvent.extend({ type: z.literal('hidden') }).describe('The tab is hidden during a trial.'),
  trialEvent.extend({ type: z.literal('shown') }).describe('The tab is shown again.'),
  trialEvent.extend({ type: z.literal('blur') }).describe('The window loses the focus in a trial.'),
  trialEvent.extend({ type: z.literal('focus') }).describe('The window has the focus again.'),
  trialEvent
    .extend({ type: z.literal('sleep'), gap_ms: z.number().min(0).describe('For how long.') })
    .describe('The device slept, or its clock was set forward, while the tab was not hidden.'),
  trialEvent
    .extend({
      type: z.literal('resume'),
      gap_ms: duration.describe('How long the page was gone.'),
      set_back_ms: z.number().min(0).optional().describe("How far the device's clock went back."),
    })
    .describe('The page is back in mid-trial, after a reload or a closed tab.'),
  trialEvent
    .extend({ type: z.literal('interruption_start') })
    .describe('A planned interruption hides the board.'),
  trialEvent.extend({ type: z.literal('interruption_end') }).describe('The board is back.'),
  trialEvent
    .extend({ type: z.literal('sum'), left: z.int(), right: z.int(), shown: z.int() })
    .describe('An interruption shows that left + right = shown.'),
  pressEvent
    .extend({ type: z.literal('sum_response'), says_right: z.boolean() })
    .describe('The sum is judged.'),
  trialEvent
    .extend({ type: z.literal('tone'), pitch: z.enum(['high', 'low']) })
    .describe('A tone of the secondary task begins to sound.'),
  pressEvent.extend({ type: z.literal('tone_response') }).describe('The tone key is pressed.'),
  trialEvent
    .extend({ type: z.literal('silence') })
    .describe("The secondary task's sound is not playing, or its check was skipped."),
  pressEvent.extend({ type: z.literal('goal_request') }).describe('A hidden goal is asked for.'),
  trialEvent.extend({ type: z.literal('goal_shown') }).describe('It shows, after any delay.'),
  trialEvent.extend({ type: z.literal('goal_hidden') }).describe('It is hidden again.'),
  pressEvent
    .extend({ type: z.literal('hint'), move: z.object({ from: peg, to: peg }).optional() })
    .describe('A hint is asked for, and names this move.'),
  pressEvent
    .extend({ type: z.literal('feedback_request') })
    .describe('Feedback on the latest legal move is asked for.'),
  trialEvent
    .extend({ type: z.literal('trial_end'), reason: z.enum(END_REASONS) })
    .describe('The trial is over.'),
  anyEvent
    .extend({
      type: z.literal('page_load'),
      device: z.enum(['phone', 'tablet', 'computer']),
      width_px: z.number(),
      height_px: z.number(),
      automated: z.boolean().optional().describe('The browser says that a program controls it.'),
    })
    .describe('The page starts or comes back to this session.'),
  anyEvent
    .extend({ type: z.literal('fullscreen'), on: z.boolean() })
    .describe('The page enters or leaves full screen.'),
  anyEvent
    .extend({
      type: z.literal('small_window'),
      on: z.boolean(),
      width_px: z.number(),
      height_px: z.number(),
    })
    .describe("The window falls below the study's minimum, or meets it again."),
  anyEvent
    .extend({
      type: z.literal('translation'),
      on: z.boolean(),
      language: text.describe('The language that the page then declares. Not all browsers set it.'),
    })
    .describe('The browser translates the page, or a later load is not translated.'),
  anyEvent
    .extend({ type: z.literal('screen_done'), screen: text })
    .describe('The participant has left a screen of text.'),
  anyEvent
    .extend({
      type: z.literal('answers'),
      form: z.enum(['comprehension', 'before', 'after', 'block', 'trial']),
      block: text.optional().describe('With the form `block`: its name.'),
      after_trial: trialNumber.optional().describe('With the form `trial`: its number.'),
      answers: z.record(text, z.union([text, z.number(), z.array(text), z.null()])),
      rt_ms: z
        .record(text, duration)
        .optional()
        .describe("From the form's first appearance to the last change of each answer."),
      resumed: z
        .boolean()
        .optional()
        .describe('The page was loaded again while the form was open.'),
    })
    .describe(
      'A form is sent in. Answers are by question id, and a scale’s by `ID_1`, `ID_2` and so on.',
    ),
  taskEvent
    .extend({ type: z.literal('task_start') })
    .describe("A run of the researcher's own task begins. After a reload there is another."),
  taskEvent
    .extend({
      type: z.literal('task_row'),
      data: z.record(text, z.union([text, z.number(), z.boolean(), z.null()])),
    })
    .describe("What one of the task's jsPsych trials saved."),
  taskEvent
    .extend({ type: z.literal('task_error'), message: text })
    .describe('Why the task had to stop.'),
  taskEvent
    .extend({
      type: z.literal('task_end'),
      outcome: z.enum(['completed', 'error', 'too_much_data', 'skipped']),
    })
    .describe('The task is over, and the session goes on.'),
  anyEvent
    .extend({ type: z.literal('browser_error'), message: text })
    .describe('Something failed in the page.'),
  anyEvent
    .extend({
      type: z.literal('refused'),
      refused_type: text,
      reason: text,
      original: text.describe('The refused event as JSON, cut to fit.'),
    })
    .describe('Takes the place of an event that the server refused, so that later ones go on.'),
]);

export type SessionEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;
export type TrialEvent = Extract<SessionEvent, { trial: number }>;
/** A trial's event as the game makes it, before the upload queue numbers it. */
export type GameEvent = Without<TrialEvent, 'seq'>;

/** `Omit` for each member of a union. */
export type Without<Event, Field extends string> = Event extends unknown
  ? Omit<Event, Field>
  : never;
