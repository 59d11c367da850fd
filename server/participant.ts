// The participant's page, and the routes that it calls.
import type { RequestHandler } from 'express';
import { escapeMarkup } from '../analysis/wording.ts';
import { ERROR_STATUS, Refusal } from '../core/api/errors.ts';
import {
  eventsRequestSchema,
  startRequestSchema,
  type EventsRequest,
} from '../core/api/participant.ts';
import { LIMITS } from '../core/limits.ts';
import { RECRUITERS } from '../core/recruiters/recruiters.ts';
import type { Texts } from '../core/texts/texts.ts';
import type { Lab } from '../lab/lab.ts';
import { nextVisitFor } from '../lab/participant/admission.ts';
import { studyEntry } from '../lab/participant/content.ts';
import { awaitStatus, recordRefusedBatch } from '../lab/participant/events.ts';
import {
  completionOf,
  requirePlayableStudy,
  withdraw,
  type Credentials,
} from '../lab/participant/session.ts';
import { resumeSession, startSession } from '../lab/participant/start.ts';
import { bundleTags, jsonTag, pageHeaders, sendPage } from './http/pages.ts';
import { bearerOf, route, type Call, type Route } from './http/route.ts';
import { createThrottle } from './http/throttle.ts';

/** A browser would show an empty frame, and not say why. */
const NOT_EMBEDDED = {
  title: 'This study cannot be shown in a frame',
  body: `<main><h1>This study cannot be shown in a frame</h1>
<p><a href="" target="_blank">Open it in a new tab</a>.</p>
<p>For the researcher: to allow this, list this site under <code>recruiter</code>, in <code>embed_in</code>.</p></main>`,
};

/** What stands on the page until its script takes over, and for good if that cannot run. */
function notStarted(texts: Texts): string {
  return `<main id="not-started"><article class="waiting">
<h1>${escapeMarkup(texts.loading_title)}</h1>
<p>${escapeMarkup(texts.loading_body)}</p>
<a class="button" href="">${escapeMarkup(texts.try_again)}</a>
</article></main>`;
}

/** For `/s/:study`. It stores nothing and sets no cookie. */
export function participantPage(lab: Lab): RequestHandler {
  return (request, response, next) => {
    const { search } = new URL(request.url, 'http://localhost');
    const entry = studyEntry(lab, String(request.params.study), search);
    if (!entry) return next();
    const { title, language, direction, recruiter, embed_in } = entry;
    const { hosts } = RECRUITERS[recruiter];
    response.vary('Sec-Fetch-Dest');
    if (request.get('sec-fetch-dest') === 'iframe' && !hosts && embed_in.length === 0) {
      return pageHeaders({ framedBy: ['*'] })(request, response, () =>
        sendPage(request, response, NOT_EMBEDDED),
      );
    }
    const head = `${jsonTag('study-entry', entry)}\n${bundleTags('participant', '../')}`;
    const body = notStarted(entry.texts);
    pageHeaders({ hosts, framedBy: embed_in })(request, response, () =>
      sendPage(request, response, { title, language, direction, head, body }),
    );
  };
}

function credentialsOf({ request, param }: Call): Credentials {
  return { session: param('session'), key: bearerOf(request) };
}

/** Names the event at fault by its `seq`, so that the browser can put it aside and go on. */
function namingEvent(refusal: Refusal, body: unknown): Refusal {
  const [field, index] = (refusal.details.path ?? []) as unknown[];
  if (field !== 'events' || typeof index !== 'number') return refusal;
  const seq = (body as { events: ({ seq?: unknown } | null)[] }).events[index]?.seq;
  return new Refusal('invalid_event', refusal.message, {
    ...refusal.details,
    ...(Number.isInteger(seq) && { seq }),
  });
}

export function participantRoutes(lab: Lab): Route[] {
  const newSessions = createThrottle(LIMITS.newSessionsPerMinute, 'new sessions');
  const visitQueries = createThrottle(LIMITS.newSessionsPerMinute, 'questions about visits');
  return [
    route({
      method: 'post',
      path: '/api/sessions/:session/events',
      summary: "Add events to a session's log. Sending an event again changes nothing.",
      access: 'session',
      body: eventsRequestSchema,
      returns: '`{ acked }`: every event up to that `seq` is on disk.',
      errors: ['invalid_event', 'too_large', 'seq_conflict', 'withdrawn'],
      async handle(call) {
        const credentials = credentialsOf(call);
        try {
          await call.readBody();
          // As they were sent: the validated copy lacks any further fields.
          const { events } = call.request.body as EventsRequest;
          return await lab.intake.receive(credentials, events);
        } catch (error) {
          // A failure of the server's is no fault of the batch.
          if (!(error instanceof Refusal) || ERROR_STATUS[error.code] >= 500) throw error;
          // This throws for a wrong key, so a stranger learns of no other fault.
          await recordRefusedBatch(lab, credentials, error);
          throw namingEvent(error, call.request.body);
        }
      },
    }),
    route({
      method: 'post',
      path: '/api/studies/:study/sessions',
      summary:
        "Start a session. The same key again gives the same session, and a new key with the same ID gives the person's next visit.",
      access: 'anyone',
      body: startRequestSchema,
      returns:
        '`{ session, participant, recruiter_id, condition, visit, acked, blocks, trials, status, withdrawn, preview, content, receipt, events }`: the plan, the screens and the log so far.',
      errors: [
        'id_required',
        'consent_required',
        'unauthorized',
        'invalid_link',
        'study_paused',
        'study_closed',
        'study_full',
        'visit_too_early',
        'visit_too_late',
        'id_taken',
        'withdrawn',
        'session_gone',
        'rate_limited',
      ],
      async handle({ request, response, param, readBody }) {
        const { id } = requirePlayableStudy(lab, param('study'));
        const body = await readBody();
        const resumed = await resumeSession(lab, id, body.key);
        if (resumed) return resumed;
        await newSessions.check(request, response);
        await newSessions.count(request);
        return startSession(lab, id, body);
      },
    }),
    route({
      method: 'post',
      path: '/api/studies/:study/next-visit',
      summary: "Ask when the next visit of a link's participant is due. It starts nothing.",
      access: 'anyone',
      body: startRequestSchema.pick({ params: true }),
      returns:
        '`{ state }`: `new`, `unfinished`, `done` or `left`; or `early`, `due` or `late`, with `number, total, opens_at, closes_at, needs_consent, study_closed`.',
      errors: ['invalid_link', 'rate_limited'],
      async handle({ request, response, param, readBody }) {
        const row = requirePlayableStudy(lab, param('study'));
        const { params } = await readBody();
        await visitQueries.check(request, response);
        await visitQueries.count(request);
        return nextVisitFor(lab, row, params);
      },
    }),
    route({
      method: 'get',
      path: '/api/sessions/:session/completion',
      summary:
        'Get the way back to the recruiter, once the server has the whole, finished session.',
      access: 'session',
      returns:
        '`{ code, url, form }`, each of which may be null. A preview gets none of them. A study with visits adds `next_visit`.',
      errors: ['not_finished', 'withdrawn'],
      async handle(call) {
        await awaitStatus(lab, credentialsOf(call));
        return completionOf(lab, credentialsOf(call));
      },
    }),
    route({
      method: 'post',
      path: '/api/sessions/:session/withdrawal',
      summary: 'Withdraw from the study. The study says whether that deletes the data.',
      access: 'session',
      returns: '`{ deleted }`.',
      async handle(call) {
        await awaitStatus(lab, credentialsOf(call));
        return withdraw(lab, credentialsOf(call));
      },
    }),
  ];
}
