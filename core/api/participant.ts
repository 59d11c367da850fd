// What the participant's page and the server say to each other. The page imports the types alone.
import { z } from 'zod';
import { eventSchema, type SessionEvent } from '../events.ts';
import { LIMITS } from '../limits.ts';
import type { Completion, RecruiterType } from '../recruiters/recruiter.ts';
import type { PlannedTrial, Study } from '../study/study.ts';
import type { Texts } from '../texts/texts.ts';

const sessionKey = z
  .string()
  .regex(/^[0-9a-fA-F]{32,256}$/, 'must be 32 to 256 hex digits')
  .describe('A secret that the browser makes and stores before it asks.');

export const startRequestSchema = z.object({
  key: sessionKey,
  params: z
    .record(z.string(), z.string())
    .refine((params) => Object.keys(params).length <= LIMITS.linkParameters, {
      error: `must have at most ${LIMITS.linkParameters} entries`,
    })
    .default({})
    .describe("The link's query parameters, and any ID that the participant typed."),
  consented_version: z
    .int()
    .min(1)
    .optional()
    .describe('The version of the study whose consent text was agreed to. Needed if it has one.'),
  session: z
    .string()
    .optional()
    .describe('The session that the key is known to have. If it is gone, no new one is started.'),
});
export type StartRequest = z.infer<typeof startRequestSchema>;

export const eventsRequestSchema = z.object({
  events: z
    .array(eventSchema)
    .max(LIMITS.eventsPerBatch, `over the limit of ${LIMITS.eventsPerBatch} events a batch`),
});

export const rescueFileSchema = z.object({
  format: z.literal('hanoi-lab-rescue'),
  version: z.literal(1),
  study: z.string(),
  session: z.string(),
  key: sessionKey,
  events: z.array(eventSchema),
});
export type RescueFile = z.infer<typeof rescueFileSchema>;

/** What a participant may see before consenting. It is embedded in the page as JSON. */
export interface StudyEntry extends Pick<
  Study,
  'id' | 'title' | 'language' | 'direction' | 'device'
> {
  version: number;
  texts: Texts;
  consent_html: string | null;
  /** Why a newcomer cannot start now. Those with a session, a preview or a re-entry link can. */
  refusal: 'study_paused' | 'study_closed' | 'study_full' | 'id_taken' | null;
  recruiter: RecruiterType;
  id_param: string | null;
  /** The way back for someone who declines or cannot take part. */
  declined: Completion;
}

/** The screens around the trials, from the session's own version and condition. */
export interface SessionContent extends Pick<
  Study,
  'comprehension' | 'questions_before' | 'questions_after' | 'withdrawal' | 'fullscreen'
> {
  texts: Texts;
  /** One entry a screen. Null when the study has none, and the built-in ones serve. */
  instructions_html: string[] | null;
  blocks: { name: string; instructions_html: string[] }[];
  debrief_html: string | null;
}

export type SessionStatus = 'playing' | 'finished' | 'withdrawn';

/** The reply to `POST /api/studies/:study/sessions`. */
export interface StartReply {
  session: string;
  participant: string;
  recruiter_id: string | null;
  condition: string | null;
  acked: number;
  trials: PlannedTrial[];
  status: SessionStatus;
  preview: boolean;
  content: SessionContent;
  /** Events 1 to `acked`, from which a browser that has none can resume. */
  events: SessionEvent[];
}

/** The reply to `POST /api/sessions/:session/events`. */
export interface EventsReply {
  acked: number;
}

/** The reply to `POST /api/sessions/:session/withdrawal`. */
export interface WithdrawalReply {
  deleted: boolean;
}

/** Every error code, with its HTTP status. After 429 or any 5xx, send the same request again. */
export const ERROR_STATUS = {
  invalid_request: 400,
  /** `seq` names the event, if it has a usable one. Nothing of the batch is stored. */
  invalid_event: 400,
  id_required: 400,
  consent_required: 400,
  unauthorized: 401,
  forbidden: 403,
  /** A preview or re-entry link that is wrong or used up. */
  invalid_link: 403,
  study_paused: 403,
  study_closed: 403,
  study_full: 403,
  not_found: 404,
  id_taken: 409,
  /** Another event is stored under `seq`. The batch is kept, apart from the log. */
  seq_conflict: 409,
  not_finished: 409,
  edit_conflict: 409,
  withdrawn: 410,
  /** The session that was to be resumed has been deleted. */
  session_gone: 410,
  too_large: 413,
  rate_limited: 429,
  internal_error: 500,
  storage_unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorReply {
  code: ErrorCode;
  message: string;
  /** The steps to the field at fault, such as `['events', 2, 'from']`. */
  path?: (string | number)[];
  seq?: number;
}
