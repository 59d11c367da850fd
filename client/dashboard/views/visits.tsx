// In a study with visits: how many have done each, and who is due or late for their next.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, MISSING } from '../../../analysis/wording.ts';
import {
  VISIT_STATES,
  type ScheduledPerson,
  type VisitCounts,
  type VisitsReply,
  type VisitState,
} from '../../../core/api/visits.ts';
import { fullLink } from '../address.ts';
import { CopyField, Segments } from '../components/fields.tsx';
import { momentText } from '../components/labels.tsx';
import { Card } from '../components/layout.tsx';
import { Loaded } from '../components/notices.tsx';
import { Table, type TableColumn } from '../components/table.tsx';
import { useReply } from '../use-request.ts';
import type { StudyView } from './study-view.tsx';

/** Dates pass slowly, and each reply walks the whole study. */
const REFRESH_MS = 15_000;

const STATES: Record<VisitState, { label: string; nobody: string }> = {
  due: { label: 'Due', nobody: 'Nobody is due for a visit now.' },
  early: { label: 'Not due yet', nobody: 'Nobody is waiting for a visit to open.' },
  late: { label: 'Late', nobody: 'Nobody has missed a visit.' },
  unfinished: { label: 'Unfinished', nobody: 'Nobody is partway through a visit.' },
  done: { label: 'Done', nobody: 'Nobody has done every visit yet.' },
};

const COUNT_COLUMNS: TableColumn<VisitCounts>[] = [
  { heading: 'Visit', cell: ({ visit }) => visit },
  ...VISIT_STATES.map((state): TableColumn<VisitCounts> => ({
    heading: STATES[state].label,
    look: 'numeric',
    cell: (counts) => count(counts[state]),
  })),
];

function People({ people, link }: { people: ScheduledPerson[] } & Pick<StudyView, 'link'>): VNode {
  const has = (key: keyof ScheduledPerson): boolean => people.some((one) => one[key] !== null);
  const moment = (
    heading: string,
    key: 'opens_at' | 'closes_at',
  ): TableColumn<ScheduledPerson> => ({
    heading,
    cell: (one) => (one[key] === null ? MISSING : momentText(one[key])),
  });
  const visits = [...new Set(people.map(({ visit }) => visit))];
  const idsAt = (visit: string): string[] =>
    people.flatMap((one) => (one.visit === visit ? (one.recruiter_id ?? []) : []));
  return (
    <>
      <Table
        label="People by their next visit"
        look="capped"
        rows={people}
        columns={[
          {
            heading: 'Participant',
            cell: (one) => <a href={link(['sessions', one.session])}>{one.participant}</a>,
          },
          has('recruiter_id') && {
            heading: 'Recruiter ID',
            cell: (one) => <code class="clipped">{one.recruiter_id}</code>,
          },
          has('condition') && { heading: 'Condition', cell: (one) => one.condition },
          { heading: 'Visit', cell: (one) => one.visit },
          has('opens_at') && moment('Opens', 'opens_at'),
          has('closes_at') && moment('Closes', 'closes_at'),
          has('link') && {
            heading: 'Personal link',
            cell: (one) => <code>{fullLink(one.link ?? '')}</code>,
          },
        ]}
      />
      {has('recruiter_id') &&
        visits.map((visit) => (
          <CopyField
            key={visit}
            label={`IDs of these people, for ${visit}`}
            text={idsAt(visit).join(',')}
            hint="To invite or remind them at your recruiter."
          />
        ))}
    </>
  );
}

export function Visits({ api, link }: StudyView): VNode {
  const [state, setState] = useState<VisitState>('due');
  const fetched = useReply<VisitsReply>(api(['visits'], { state }), REFRESH_MS);
  return (
    <Card
      title="Visits"
      note="People who withdrew, were screened out or are excluded are not counted."
    >
      <Loaded from={fetched}>
        {({ visits }) => <Table label="People by visit" rows={visits} columns={COUNT_COLUMNS} />}
      </Loaded>
      <div class="row">
        <Segments
          label="Who is listed"
          choices={VISIT_STATES.map((value) => ({ value, label: STATES[value].label }))}
          value={state}
          onChange={setState}
        />
      </div>
      <Loaded from={fetched}>
        {({ people, total }) => (
          <>
            {total === 0 ? (
              <p class="muted">{STATES[state].nobody}</p>
            ) : (
              <People people={people} link={link} />
            )}
            {total > people.length && (
              <p class="muted small">
                These are the first {count(people.length)} of {count(total)}.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
