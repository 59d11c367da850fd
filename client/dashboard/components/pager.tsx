import type { VNode } from 'preact';
import { count } from '../../../analysis/wording.ts';
import { setQuery } from '../address.ts';

interface Props {
  /** From 1. It is kept in the address. */
  page: number;
  size: number;
  total: number;
}

export function Pager({ page, size, total }: Props): VNode {
  const last = Math.min(page * size, total);
  const turn = (label: string, to: number, isPossible: boolean): VNode => (
    <button
      class="button"
      aria-disabled={!isPossible}
      onClick={() => isPossible && setQuery({ page: to })}
    >
      {label}
    </button>
  );
  return (
    <div class="row spread">
      <span class="muted small" role="status">
        {count((page - 1) * size + 1)}–{count(last)} of {count(total)}
      </span>
      {total > size && (
        <div class="row">
          {turn('Previous', page - 1, page > 1)}
          {turn('Next', page + 1, last < total)}
        </div>
      )}
    </div>
  );
}

/** The page that an address asks for. */
export function pageIn({ page = '' }: Record<string, string>): number {
  return /^[1-9]\d{0,5}$/.test(page) ? Number(page) : 1;
}
