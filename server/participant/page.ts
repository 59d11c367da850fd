import type { RequestHandler } from 'express';
import { RECRUITERS } from '../../core/recruiters/recruiters.ts';
import { findStudy } from '../../db/studies.ts';
import { bundleTags, jsonTag, sendPage } from '../http/page.ts';
import { pageHeaders } from '../http/security.ts';
import type { Lab } from '../../lab/lab.ts';
import { newcomerRefusal } from './admission.ts';
import { doorwayOf } from './content.ts';

/** For `/s/:study`. It stores nothing and sets no cookie. */
export function participantPage(lab: Lab): RequestHandler {
  return (request, response, next) => {
    const row = findStudy(lab.db, String(request.params.study));
    if (!row || row.version === null) return next();
    const study = lab.design(row);
    const params = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
    const doorway = doorwayOf(study, params, {
      version: row.version,
      refusal: newcomerRefusal(lab.db, study, row.status, params),
    });
    const head = `${jsonTag('doorway', doorway)}\n${bundleTags('participant', '../')}`;
    const { title, language, direction } = study;
    pageHeaders({ hosts: RECRUITERS[study.recruiter.type].hosts })(request, response, () =>
      sendPage(request, response, {
        title,
        language,
        direction,
        head,
        body: '<noscript>This study needs JavaScript.</noscript>',
      }),
    );
  };
}
