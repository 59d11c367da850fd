import { InputError } from './errors.ts';
import type { ErrorCode } from './api/participant.ts';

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
