// The owner's page: who else may sign in, and what everyone has done.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MISSING, words } from '../../../analysis/wording.ts';
import {
  ROLES,
  type Activity,
  type ActivityReply,
  type Member,
  type Role,
} from '../../../core/api/members.ts';
import type { StudiesReply } from '../../../core/api/studies.ts';
import { fullLink, linkTo } from '../address.ts';
import { apiUrl, send } from '../api.ts';
import { Confirm, CopyField, Field, Radios, Tick } from '../components/fields.tsx';
import { momentText } from '../components/labels.tsx';
import { Card, Page } from '../components/layout.tsx';
import { Loaded } from '../components/notices.tsx';
import { pageIn, Pager, Table, type TableColumn } from '../components/table.tsx';
import { LIVE_MS, useReply } from '../use-request.ts';

const ROLE_NOTES: Record<Role, string> = {
  viewer: 'Reads and exports their studies. Never sees recruiter IDs or completion codes.',
  editor: 'Runs their studies, and can make new ones.',
  owner: 'Runs every study, and manages members.',
};

type Details = Pick<Member, 'name' | 'role' | 'studies'>;

interface MemberFormProps {
  /** Null for a new one. */
  member: Member | null;
  onSave: (details: Details) => Promise<unknown>;
  onClose: () => void;
}

function MemberForm({ member, onSave, onClose }: MemberFormProps): VNode {
  const [role, setRole] = useState<Role>(member?.role ?? 'viewer');
  const [given, setGiven] = useState(member?.studies ?? []);
  const fetched = useReply<StudiesReply>(apiUrl(['studies']));
  const toggle = (id: string): void =>
    setGiven(given.includes(id) ? given.filter((other) => other !== id) : [...given, id]);
  return (
    <Confirm
      title={member ? `Change ${member.name}` : 'Add a member'}
      verb={member ? 'Save' : 'Add'}
      onConfirm={(form) => onSave({ name: form.get('name') as string, role, studies: given })}
      onClose={onClose}
    >
      <Field label="Name">
        {(labelling) => (
          <input
            {...labelling}
            name="name"
            defaultValue={member?.name}
            required
            pattern=".*\S.*"
            maxLength={100}
            autoComplete="off"
          />
        )}
      </Field>
      <Radios
        label="Role"
        choices={ROLES.map((value) => ({ value, label: words(value), note: ROLE_NOTES[value] }))}
        value={role}
        onChange={setRole}
      />
      {role !== 'owner' && (
        <Loaded from={fetched}>
          {({ studies }) => (
            <fieldset class="stack tight">
              <legend>Studies</legend>
              {studies.map(({ id, title }) => (
                <Tick
                  type="checkbox"
                  label={title}
                  note={id === title ? undefined : id}
                  checked={given.includes(id)}
                  onChange={() => toggle(id)}
                />
              ))}
            </fieldset>
          )}
        </Loaded>
      )}
    </Confirm>
  );
}

const MEMBER_COLUMNS: TableColumn<Member>[] = [
  { heading: 'Name', cell: ({ name }) => name, look: 'prose' },
  { heading: 'Role', cell: ({ role }) => words(role) },
  {
    heading: 'Studies',
    look: 'prose',
    cell: ({ role, studies }) => (role === 'owner' ? 'All' : studies.join(', ') || MISSING),
  },
  { heading: 'Added', cell: ({ added_at }) => momentText(added_at) },
];

type Asking = { to: 'add' } | { to: 'change' | 'remove'; member: Member };

function MemberList(): VNode {
  const fetched = useReply<{ members: Member[] }>(apiUrl(['members']));
  const [asking, setAsking] = useState<Asking | null>(null);
  const [added, setAdded] = useState<{ name: string; member: string; secret: string } | null>(null);
  const close = (): void => setAsking(null);

  async function add(details: Details): Promise<void> {
    const reply = await send<{ member: string; secret: string }>(
      'POST',
      apiUrl(['members']),
      details,
    );
    setAdded({ name: details.name, ...reply });
    fetched.reload();
  }
  const change = (method: string, { member }: Member, details?: Details): Promise<void> =>
    send(method, apiUrl(['members', member]), details).then(fetched.reload);

  const actions: TableColumn<Member> = {
    heading: 'Actions',
    cell: (member) => (
      <span class="row">
        <button class="button" onClick={() => setAsking({ to: 'change', member })}>
          Change…<span class="unseen"> {member.name}</span>
        </button>
        <button class="button danger" onClick={() => setAsking({ to: 'remove', member })}>
          Remove…<span class="unseen"> {member.name}</span>
        </button>
      </span>
    ),
  };
  const addButton = (
    <button class="button primary" onClick={() => setAsking({ to: 'add' })}>
      Add a member…
    </button>
  );

  return (
    <Card
      title="Who can sign in"
      note="Each member has a secret of their own. The lab's own secret always works, as an owner."
      actions={addButton}
    >
      <Loaded from={fetched}>
        {({ members }) => (
          <>
            {added && members.some(({ member }) => member === added.member) && (
              <div role="status">
                <CopyField
                  label={`Sign-in link for ${added.name}`}
                  text={fullLink(`/admin#token=${added.secret}`)}
                  hint="Copy it now: it is not shown again. It is their password, so send it to them alone."
                />
              </div>
            )}
            {members.length > 0 && (
              <Table label="Members" rows={members} columns={[...MEMBER_COLUMNS, actions]} />
            )}
          </>
        )}
      </Loaded>
      {asking?.to === 'add' && <MemberForm member={null} onSave={add} onClose={close} />}
      {asking?.to === 'change' && (
        <MemberForm
          member={asking.member}
          onSave={(details) => change('PUT', asking.member, details)}
          onClose={close}
        />
      )}
      {asking?.to === 'remove' && (
        <Confirm
          title={`Remove ${asking.member.name}?`}
          verb="Remove"
          dangerous
          onConfirm={() => change('DELETE', asking.member)}
          onClose={close}
        >
          <p>They are signed out at once, and their secret stops working. Their studies stay.</p>
        </Confirm>
      )}
    </Card>
  );
}

const ACTIVITY_COLUMNS: TableColumn<Activity>[] = [
  { heading: 'Who', cell: ({ name }) => name, look: 'prose' },
  { heading: 'What', cell: ({ action }) => action, look: 'prose' },
  { heading: 'When', cell: ({ at }) => momentText(at) },
  { heading: 'Study', cell: ({ study }) => study ?? MISSING },
  {
    heading: 'Participant',
    cell: ({ study, session, participant }) =>
      study && session ? (
        <a href={linkTo(['studies', study, 'sessions', session])}>{participant}</a>
      ) : (
        MISSING
      ),
  },
];

function ActivityLog({ page: wanted }: { page: number }): VNode {
  const fetched = useReply<ActivityReply>(apiUrl(['activity'], { page: wanted }), LIVE_MS);
  return (
    <Card title="Activity" note="Who changed what, and who downloaded recruiter IDs.">
      <Loaded from={fetched}>
        {({ activity, total, page, page_size }) =>
          total === 0 ? (
            <p class="muted">Nothing so far.</p>
          ) : (
            <>
              <Table label="Activity" rows={activity} columns={ACTIVITY_COLUMNS} />
              <Pager page={page} size={page_size} total={total} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

export function Members({ query }: { query: Record<string, string> }): VNode {
  return (
    <Page title="Members">
      <MemberList />
      <ActivityLog page={pageIn(query)} />
    </Page>
  );
}
