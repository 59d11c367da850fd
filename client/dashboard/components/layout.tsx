// The frames that every view is built from.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Headline } from '../../../analysis/report/description.ts';
import { diskColour } from '../../../core/puzzle/palette.ts';
import { linkTo } from '../address.ts';

export function Brand(): VNode {
  return (
    <span class="brand">
      <svg width="22" height="18" aria-hidden="true">
        {[1, 2, 3].map((disk) => (
          <rect
            x={12 - disk * 4}
            y={(disk - 1) * 6}
            width={disk * 8 - 2}
            height="5"
            rx="2.5"
            fill={diskColour(disk)}
          />
        ))}
      </svg>
      Hanoi Lab
    </span>
  );
}

interface PageProps {
  title: string;
  /** Names the view in the browser's tab and history, before the title. */
  view?: string;
  badge?: ComponentChildren;
  actions?: ComponentChildren;
  tabs?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, view, badge, actions, tabs, children }: PageProps): VNode {
  useEffect(() => {
    document.title = [view, title, 'Hanoi Lab'].filter(Boolean).join(' · ');
  }, [title, view]);
  return (
    <>
      <div class="page-head">
        <div class="inset">
          <div class="page-title row spread">
            <div class="row">
              <h1>{title}</h1>
              {badge}
            </div>
            <div class="row">{actions}</div>
          </div>
          {tabs}
        </div>
      </div>
      <div class="page-body inset stack">{children}</div>
    </>
  );
}

interface CardProps {
  title: string;
  note?: ComponentChildren;
  actions?: ComponentChildren;
  /** Spans both columns. */
  wide?: boolean;
  children?: ComponentChildren;
}

export function Card({ title, note, actions, wide, children }: CardProps): VNode {
  return (
    <section class={wide ? 'card wide' : 'card'}>
      <div class="card-head">
        <div>
          <h2>{title}</h2>
          {note && <p>{note}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface FoldProps {
  title: ComponentChildren;
  /** Opens it, as for a mistake inside. */
  isNeeded?: boolean;
  look?: string;
  children: ComponentChildren;
}

/** Its contents are drawn only once it is open. */
export function Fold({ title, isNeeded, look = 'fold', children }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class={look}
      open={isOpen || isNeeded}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>{title}</summary>
      {(isOpen || isNeeded) && <div class="stack">{children}</div>}
    </details>
  );
}

interface EmptyProps {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** Stands where there is nothing to show yet, and says what to do about it. */
export function Empty({ title, actions, children }: EmptyProps): VNode {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p>{children}</p>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function NotFound(): VNode {
  const home = (
    <a class="button" href={linkTo(['studies'])}>
      All studies
    </a>
  );
  return (
    <Empty title="There is nothing at this address" actions={home}>
      The link may be incomplete, or what it led to may have been deleted.
    </Empty>
  );
}

/** The headline numbers of a view. */
export function Stats({ stats }: { stats: readonly Headline[] }): VNode {
  return (
    <dl class="stats">
      {stats.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class="value">{value}</dd>
          {note && <dd class="note">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** Details by name. Those that are null are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  const known = Object.entries(facts).filter(([, value]) => value !== null);
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
