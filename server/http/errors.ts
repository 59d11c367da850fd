import type { ErrorRequestHandler } from 'express';
import { messageOf } from '../../core/errors.ts';
import { ERROR_STATUS } from '../../core/api/participant.ts';
import type { Lab } from '../../lab/lab.ts';
import { refusalFor } from '../../lab/refusal-for.ts';
import { sendJson } from './route.ts';

const WARNING_INTERVAL_MS = 60_000;

export function errorHandler(lab: Lab): ErrorRequestHandler {
  let lastWarningAt = 0;

  function noteStorageFailure(error: unknown): void {
    lab.storageFailure = { at: Date.now(), message: messageOf(error) };
    if (Date.now() - lastWarningAt < WARNING_INTERVAL_MS) return;
    lastWarningAt = Date.now();
    lab.log(
      `Cannot write to ${lab.db.file}: ${messageOf(error)}. Browsers keep their events and try again.`,
    );
  }

  return (error: unknown, request, response, _next) => {
    // The caller has left, which is also what cancels a job.
    if (request.socket.destroyed) return;
    const { code, message, details } = refusalFor(error);
    if (code === 'storage_unavailable') {
      noteStorageFailure(error);
      if (!response.headersSent) response.setHeader('Retry-After', '1');
    }
    if (code === 'internal_error') {
      lab.log(
        `${request.method} ${request.path} failed: ${(error instanceof Error && error.stack) || messageOf(error)}`,
      );
    }
    // A download that stops halfway must look broken, not short.
    if (response.headersSent) response.destroy();
    else sendJson(response, ERROR_STATUS[code], { code, message, ...details });
  };
}
