import type { VNode } from 'preact';
import { words } from '../../../../analysis/wording.ts';
import { PREVIEW_CONDITION_PARAM } from '../../../../core/recruiters/link.ts';
import { STUDY_STATUSES, type StudyStatus } from '../../../../core/study/study.ts';
import type { Recruiting } from '../../../../server/admin/studies.ts';
import { fullLink } from '../../address.ts';
import { send } from '../../api.ts';
import { Card } from '../../components/card.tsx';
import { CopyField } from '../../components/copy-field.tsx';
import { Segments } from '../../components/fields.tsx';
import { Failure } from '../../components/notice.tsx';
import { useAction } from '../../use-action.ts';
import type { StudyView } from '../study-view.ts';

const EFFECTS: Record<StudyStatus, string> = {
  open: 'Anyone with the link can start.',
  paused: 'Newcomers are asked to come back later. Those already playing can finish.',
  closed: 'Newcomers are told that the study is over. Those already playing can finish.',
};

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

function linkHint({ recruiter }: Recruiting): string {
  const reach = LOOPBACK.test(location.hostname)
    ? ' This address works only on this computer.'
    : '';
  return `Recruiter: ${recruiter}.${reach}`;
}

export function RecruitingCard({
  view,
  recruiting,
}: {
  view: StudyView;
  recruiting: Recruiting;
}): VNode {
  const { study, api, reloadStudy } = view;
  const action = useAction();
  const preview = fullLink(recruiting.preview);
  const conditions = recruiting.conditions.filter((name) => name !== null);
  const setStatus = (status: StudyStatus): void =>
    action.run(() => send('PUT', api(['status']), { status }).then(reloadStudy));

  return (
    <Card title="Recruiting">
      <div class="row">
        <Segments
          label="Status"
          choices={STUDY_STATUSES.map((value) => ({ value, label: words(value) }))}
          value={study.status}
          onChange={setStatus}
        />
        <span class="muted small" role="status">
          {EFFECTS[study.status]}
        </span>
      </div>
      <Failure error={action.error} />
      <div class="columns">
        <CopyField
          label="Link for participants"
          link={fullLink(recruiting.link)}
          hint={linkHint(recruiting)}
        />
        <div class="stack tight">
          <CopyField
            label="Preview link"
            link={preview}
            opens
            hint="Works at any status, and counts toward nothing."
          />
          {conditions.length > 1 && (
            <p class="row small muted">
              Preview one condition:
              {conditions.map((name) => (
                <a
                  href={`${preview}&${PREVIEW_CONDITION_PARAM}=${encodeURIComponent(name)}`}
                  target="_blank"
                  rel="noreferrer"
                >
                  {name}
                </a>
              ))}
            </p>
          )}
        </div>
      </div>
    </Card>
  );
}
