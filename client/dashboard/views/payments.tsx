// Paying people. The lists to paste at the recruiter appear only once the server has marked their
// people as paid, so two tabs, or two colleagues, never hold lists with the same person.
import { groups } from 'd3-array';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, counted, MISSING } from '../../../analysis/wording.ts';
import type { PaidReply, Payee, PaymentsReply } from '../../../core/api/payments.ts';
import { LIMITS } from '../../../core/limits.ts';
import {
  amountText,
  canBeListed,
  paymentLists,
  totalBonus,
} from '../../../core/recruiters/payment-lists.ts';
import { RECRUITERS } from '../../../core/recruiters/recruiters.ts';
import { setQuery } from '../address.ts';
import { send } from '../api.ts';
import { Confirm, CopyField } from '../components/fields.tsx';
import { Badge, Flags, momentText } from '../components/labels.tsx';
import { Card, Empty, Stats } from '../components/layout.tsx';
import { Failure, Loaded, Notice } from '../components/notices.tsx';
import { pageIn, Pager, Table, type TableColumn } from '../components/table.tsx';
import { useAction, useReply } from '../use-request.ts';
import type { StudyView } from './study-view.tsx';

const PAGE_SIZE = 100;
const MOST_LINES = 8;

interface Props {
  view: StudyView;
  recruiter: PaymentsReply['recruiter'];
  payees: Payee[];
}

/** Sets the moment at which these sessions were paid, on screen. */
type OnChange = (payees: readonly Payee[], paid_at: number | null) => void;

function isOddId({ recruiter_id }: Payee, recruiter: Props['recruiter']): boolean {
  const pattern = recruiter && RECRUITERS[recruiter].idPattern;
  return Boolean(pattern && recruiter_id && !new RegExp(pattern, 'i').test(recruiter_id));
}

const hasBonuses = (payees: readonly Payee[]): boolean => totalBonus(payees) > 0;

function PayeeTable({
  view,
  recruiter,
  payees,
  first,
}: Props & { first?: TableColumn<Payee> }): VNode {
  const page = Math.min(pageIn(view.query), Math.ceil(payees.length / PAGE_SIZE));
  const columns: (TableColumn<Payee> | false)[] = [
    first ?? false,
    {
      heading: 'Participant',
      cell: (row) => (
        <a href={view.link(['sessions', row.session], { data: null })}>{row.participant}</a>
      ),
    },
    payees.some(({ flags, excluded }) => flags || excluded) && {
      heading: 'Quality flags',
      cell: ({ flags, excluded }) => (
        <span class="flags">
          <Flags flags={flags} />
          {excluded && <Badge name="excluded" />}
        </span>
      ),
    },
    payees.some(({ points }) => points !== 0) && {
      heading: 'Points',
      look: 'numeric',
      cell: (row) => row.points,
    },
    hasBonuses(payees) && {
      heading: 'Bonus',
      look: 'numeric',
      cell: (row) => amountText(row.bonus),
    },
    payees.some(({ recruiter_id }) => recruiter_id !== null) && {
      heading: 'Recruiter ID',
      cell: (row) => (
        <span class="flags">
          <code class="clipped">{row.recruiter_id ?? MISSING}</code>
          {isOddId(row, recruiter) && <span class="badge tone-warning">Unusual ID</span>}
        </span>
      ),
    },
    payees.some(({ visit }) => visit !== null) && { heading: 'Visit', cell: (row) => row.visit },
    { heading: 'Finished', cell: (row) => row.ended_at && momentText(row.ended_at) },
  ];
  return (
    <>
      <Table
        label="People"
        columns={columns}
        rows={payees.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
      />
      {payees.length > PAGE_SIZE && <Pager page={page} size={PAGE_SIZE} total={payees.length} />}
    </>
  );
}

function Unpaid(props: Props & { onChange: OnChange; reload: () => void }): VNode {
  const { view, payees, onChange, reload } = props;
  const [waiting, setWaiting] = useState<ReadonlySet<string>>(new Set());
  const action = useAction();
  const chosen = payees
    .filter(({ session }) => !waiting.has(session))
    .slice(0, LIMITS.sessionsPerPayment);

  async function pay(): Promise<void> {
    const sessions = chosen.map(({ session }) => session);
    const { paid_at } = await send<PaidReply>('POST', view.api(['payments']), { sessions }).catch(
      (error: unknown) => {
        reload();
        throw error;
      },
    );
    onChange(chosen, paid_at);
    setQuery({ payment: paid_at, page: null });
  }

  const tick = ({ session, participant }: Payee): VNode => (
    <input
      type="checkbox"
      aria-label={`Pay ${participant}`}
      checked={!waiting.has(session)}
      onChange={({ currentTarget }) => {
        const others = [...waiting].filter((other) => other !== session);
        setWaiting(new Set(currentTarget.checked ? others : [...others, session]));
      }}
    />
  );
  const toggleAll = (
    <button
      class="button"
      onClick={() =>
        setWaiting(new Set(chosen.length > 0 ? payees.map(({ session }) => session) : []))
      }
    >
      {chosen.length > 0 ? 'Select none' : 'Select all'}
    </button>
  );
  return (
    <Card
      title="To pay"
      note={
        payees.length > 0
          ? 'Marking people as paid gives you their lists to paste at the recruiter. It sends no money, and can be undone.'
          : 'Everyone who finished has been marked as paid.'
      }
    >
      <Failure error={action.error} />
      {payees.length > 0 && (
        <>
          <div class="row">
            <button
              class="button primary"
              aria-disabled={action.busy || chosen.length === 0}
              onClick={() => chosen.length > 0 && action.run(pay)}
            >
              Mark {count(chosen.length)} as paid and get the lists
            </button>
            {toggleAll}
          </div>
          <PayeeTable {...props} first={{ heading: 'Pay', cell: tick }} />
        </>
      )}
    </Card>
  );
}

/** Each visit is a study of its own at the recruiter, so it has its own lists. */
function Lists({ payees, visit }: { payees: Payee[]; visit: string | null }): VNode {
  const { approvals, bonuses } = paymentLists(payees);
  const field = (label: string, hint: string, text: string): VNode | false =>
    text !== '' && (
      <CopyField
        label={visit ? `${label}: ${visit}` : label}
        hint={hint}
        text={text}
        rows={Math.min(MOST_LINES, payees.length + 1)}
      />
    );
  return (
    <div class="columns">
      {field('Approval list', "One ID a line, as Prolific's bulk approval takes them.", approvals)}
      {field('Bonus list', "Lines of id,amount, as Prolific's bulk bonus takes them.", bonuses)}
    </div>
  );
}

function Payment(props: Props & { paid_at: number; onChange: OnChange }): VNode {
  const { view, payees, paid_at, onChange } = props;
  const [isUndoing, setUndoing] = useState(false);
  const unlisted = payees.filter((payee) => !canBeListed(payee));

  async function undo(): Promise<void> {
    await send('DELETE', view.api(['payments', paid_at]));
    onChange(payees, null);
    setQuery({ payment: null, page: null });
  }

  const bonuses = hasBonuses(payees)
    ? `, with ${amountText(totalBonus(payees))} in bonuses. Paste each list only once: a recruiter pays a bonus again each time`
    : '';
  const actions = (
    <>
      <a class="button" href={view.link(['payments'])}>
        All payments
      </a>
      <button class="button" onClick={() => setUndoing(true)}>
        Undo
      </button>
    </>
  );
  return (
    <Card
      title={`Marked as paid on ${momentText(paid_at)}`}
      note={`${counted(payees.length, 'session')}${bonuses}.`}
      actions={actions}
    >
      {unlisted.length > 0 && (
        <Notice tone="warning">
          The lists leave out {counted(unlisted.length, 'session')} without an ID that a recruiter
          could take. Pay these by hand: {unlisted.map(({ participant }) => participant).join(', ')}
          .
        </Notice>
      )}
      {groups(payees, ({ visit }) => visit).map(([visit, own]) => (
        <Lists payees={own} visit={visit} />
      ))}
      <PayeeTable {...props} />
      {isUndoing && (
        <Confirm
          title="Undo this payment?"
          verb="Mark as unpaid"
          dangerous
          onConfirm={undo}
          onClose={() => setUndoing(false)}
        >
          <p>
            Its people go back among those to pay. No money comes back, so do this only if you have
            not used its lists.
          </p>
        </Confirm>
      )}
    </Card>
  );
}

function History({ view, payees }: Props): VNode {
  const payments = groups(payees, ({ paid_at }) => paid_at ?? 0).sort(([a], [b]) => b - a);
  return (
    <Card title="Paid">
      <Table
        label="Payments"
        rows={payments}
        columns={[
          {
            heading: 'Marked as paid',
            cell: ([payment]) => (
              <a href={view.link(['payments'], { payment })}>{momentText(payment)}</a>
            ),
          },
          { heading: 'Sessions', look: 'numeric', cell: ([, own]) => count(own.length) },
          hasBonuses(payees) && {
            heading: 'Bonuses',
            look: 'numeric',
            cell: ([, own]) => amountText(totalBonus(own)),
          },
        ]}
      />
    </Card>
  );
}

function PaymentsPage({
  view,
  reply,
  reload,
}: {
  view: StudyView;
  reply: PaymentsReply;
  reload: () => void;
}): VNode {
  // Reading the list replays every session, so this page's own changes are laid over the last reply.
  const [changed, setChanged] = useState<{ from: PaymentsReply; payees: Payee[] } | null>(null);
  const payees = changed?.from === reply ? changed.payees : reply.payees;
  const onChange: OnChange = (some, paid_at) => {
    const among = new Set(some);
    setChanged({
      from: reply,
      payees: payees.map((each) => (among.has(each) ? { ...each, paid_at } : each)),
    });
  };
  if (payees.length === 0) {
    return (
      <Empty title="Nobody to pay yet">
        People appear here once they finish, with their points and bonus. Previews never do.
      </Empty>
    );
  }

  const shared = { view, recruiter: reply.recruiter, onChange };
  const opened = Number(view.query.payment);
  const inOpened = payees.filter(({ paid_at }) => paid_at === opened);
  if (inOpened.length > 0) return <Payment {...shared} payees={inOpened} paid_at={opened} />;

  const unpaid = payees.filter(({ paid_at }) => paid_at === null);
  const paid = payees.filter(({ paid_at }) => paid_at !== null);
  const stats = Object.entries({ 'to pay': unpaid, paid }).flatMap(([state, own]) => [
    { label: `Sessions ${state}`, value: count(own.length) },
    ...(hasBonuses(payees)
      ? [{ label: `Bonuses ${state}`, value: amountText(totalBonus(own)) }]
      : []),
  ]);
  return (
    <>
      <Stats stats={stats} />
      <Unpaid {...shared} payees={unpaid} reload={reload} />
      {paid.length > 0 && <History {...shared} payees={paid} />}
    </>
  );
}

export function Payments(view: StudyView): VNode {
  const fetched = useReply<PaymentsReply>(view.api(['payments']));
  return (
    <Loaded from={fetched}>
      {(reply) => <PaymentsPage view={view} reply={reply} reload={fetched.reload} />}
    </Loaded>
  );
}
