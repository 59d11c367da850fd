// How the API says no: the codes, the reply, and the error that carries them.
import type { z } from 'zod';
import { InputError } from '../errors.ts';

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
  /** Both give the visit's `opens_at` and `closes_at`. */
  visit_too_early: 403,
  visit_too_late: 403,
  not_found: 404,
  id_taken: 409,
  /** Another event is stored under `seq`. The batch is kept, apart from the log. */
  seq_conflict: 409,
  not_finished: 409,
  edit_conflict: 409,
  /** One of the sessions has been marked as paid before. None is marked now. */
  already_paid: 409,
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
  /** The path to the field at fault, such as `['events', 2, 'from']`. */
  path?: (string | number)[];
  seq?: number;
}

/** A refusal with a stable code, which the HTTP API passes on. */
export class Refusal extends InputError {
  override name = 'Refusal';
  readonly code: ErrorCode;
  /** Further fields of the error reply. */
  readonly details: Record<string, unknown>;

  constructor(code: ErrorCode, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** Names the field, as in `body.events[2].from`, and never quotes its value. */
export function invalidField(root: string, path: readonly PropertyKey[], cause: string): Refusal {
  const parts = path.map((key) =>
    typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 40)}`,
  );
  return new Refusal('invalid_request', `${root}${parts.join('')}: ${cause}.`, { path });
}

export function validate<Value>(schema: z.ZodType<Value>, value: unknown, root: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalidField(root, issue?.path ?? [], issue?.message ?? 'not valid');
}
