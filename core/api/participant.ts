// What the participant's page and the server say to each other. The page imports the types alone.
import { z } from 'zod';
import { eventSchema, type SessionEvent } from '../events.ts';
import { LIMITS } from '../limits.ts';
import type { Groups } from '../recruiters/link.ts';
import type { Completion, RecruiterType } from '../recruiters/recruiters.ts';
import type { FrozenPlan, Study } from '../study/study.ts';
import type { Texts } from '../texts/texts.ts';
import type { NextVisit } from './visits.ts';

const sessionKey = z
  .string()
  .regex(/^[0-9a-fA-F]{32,256}$/, 'must be 32 to 256 hex digits')
  .describe('A secret that the browser makes and stores before it asks.');

const moment = z.int().min(0).max(Date.UTC(9999, 0));
const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits');

const receiptSchema = z
  .object({
    kind: z.enum(['real', 'preview']),
    participant: z.string().regex(/^\w{1,40}$/),
    recruiter_id: z.string().max(LIMITS.recruiterIdLength).nullable(),
    params: z.record(z.string(), z.string().max(LIMITS.fieldLength)),
    condition: z.string().nullable(),
    visit: z.string().nullable(),
    days_since_last_visit: z.number().nullable(),
    order_row: z.int().nullable(),
    seed: z.int().nullable(),
    consented_at: moment.nullable(),
    started_at: moment,
    source_hash: sha256,
    plan_hash: sha256,
    signature: sha256,
  })
  .describe('From the reply that started the session. It rebuilds one that a restore has lost.');
export type Receipt = z.infer<typeof receiptSchema>;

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
  receipt: receiptSchema.optional(),
});
export type StartRequest = z.infer<typeof startRequestSchema>;

export const eventsRequestSchema = z.object({
  events: z
    .array(eventSchema)
    .max(LIMITS.eventsPerBatch, `over the limit of ${LIMITS.eventsPerBatch} events a batch`),
});
export type EventsRequest = z.infer<typeof eventsRequestSchema>;

export const rescueFileSchema = z.object({
  format: z.literal('hanoi-lab-rescue'),
  version: z.literal(1),
  study: z.string(),
  session: z.string().regex(/^\w{1,40}$/, "must be a session's code"),
  key: sessionKey,
  /** Files from the first release have none of these three. */
  receipt: receiptSchema.optional(),
  blocks: z.unknown().optional(),
  trials: z.unknown().optional(),
  events: z.array(eventSchema),
  /** The participant asked to withdraw, and the server may not have heard. */
  withdrawn: z.boolean().optional(),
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
  refusal: 'study_paused' | 'study_closed' | 'study_full' | 'id_taken' | 'invalid_link' | null;
  /** What the examiner of a lab study chooses from. People online are never shown the groups. */
  groups: Groups | null;
  recruiter: RecruiterType;
  id_param: string | null;
  /** What the recruiter's IDs look like. Null if any will do. */
  id_pattern: string | null;
  /** The link parameters that tell one of a person's paid submissions from another. */
  submission_params: string[];
  embed_in: string[];
  /** If so, `texts` has their words too. */
  has_visits: boolean;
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
  /** The address of each file to fetch before the first step, by its path. Missing if there is none. */
  file_addresses?: Record<string, string>;
}

export type SessionStatus = 'playing' | 'finished' | 'withdrawn' | 'screened_out';

/** The reply to `POST /api/studies/:study/sessions`. */
export interface StartReply extends FrozenPlan {
  session: string;
  participant: string;
  recruiter_id: string | null;
  condition: string | null;
  visit: string | null;
  acked: number;
  status: SessionStatus;
  /** Also after finishing, when `status` does not show it. */
  withdrawn: boolean;
  preview: boolean;
  content: SessionContent;
  receipt: Receipt;
  /** The trial that the log leaves running, and the least that its clock can read by now. */
  running?: { trial: number; time_ms: number };
  /** Events 1 to `acked`, from which a browser that has none can resume. */
  events: SessionEvent[];
}

/** All that the server says of a session, but for its events. */
export type SessionPlan = Omit<StartReply, 'events' | 'acked' | 'running' | 'receipt'>;

/** The reply to `POST /api/sessions/:session/events`. */
export interface EventsReply {
  acked: number;
}

/** The reply to `GET /api/sessions/:session/completion`. */
export interface CompletionReply extends Completion {
  /** In a study with visits. Null if none is to come. */
  next_visit?: NextVisit | null;
  /** In a study with visits and no IDs: the `return` parameter of the person's own link. */
  return_token?: string;
}

/** The reply to `POST /api/sessions/:session/withdrawal`. */
export interface WithdrawalReply {
  deleted: boolean;
}
