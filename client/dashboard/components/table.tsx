import type { ComponentChildren, VNode } from 'preact';
import { count } from '../../../analysis/wording.ts';
import { setQuery } from '../address.ts';

export interface TableColumn<Row, Key = never> {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  look?: 'numeric' | 'prose';
  sortKey?: Key;
}

interface Sorting<Key> {
  by: Key;
  descending: boolean;
  onSort: (by: Key) => void;
}

interface TableProps<Row, Key> {
  label: string;
  /** A column that does not apply may be given as false. */
  columns: readonly (TableColumn<Row, Key> | false)[];
  rows: readonly Row[];
  sorting?: Sorting<Key>;
  /** A `capped` table scrolls inside its frame when it is long. */
  look?: 'capped' | 'dense';
}

function Heading<Row, Key>(props: {
  column: TableColumn<Row, Key>;
  sorting?: Sorting<Key>;
}): VNode {
  const { heading, look, sortKey } = props.column;
  const { sorting } = props;
  const isSorted = sortKey !== undefined && sortKey === sorting?.by;
  const order = sorting?.descending ? 'descending' : 'ascending';
  return (
    <th scope="col" class={look} aria-sort={isSorted ? order : undefined}>
      {sortKey === undefined ? (
        heading
      ) : (
        <button onClick={() => sorting?.onSort(sortKey)}>
          {heading}
          <span aria-hidden="true">{isSorted && (sorting.descending ? ' ↓' : ' ↑')}</span>
        </button>
      )}
    </th>
  );
}

export function Table<Row, Key = never>(props: TableProps<Row, Key>): VNode {
  const { label, columns, rows, sorting, look = '' } = props;
  const shown = columns.filter((column) => column !== false);
  return (
    // Focusable, so that a keyboard can scroll a table that is wider than the screen.
    <div class={`table-frame ${look}`} role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map((column) => (
              <Heading column={column} sorting={sorting} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {shown.map((column) => (
                <td class={column.look}>{column.cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface PagerProps {
  /** From 1. It is kept in the address. */
  page: number;
  size: number;
  total: number;
}

export function Pager({ page, size, total }: PagerProps): VNode {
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
