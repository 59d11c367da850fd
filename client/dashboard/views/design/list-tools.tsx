// Adding to a list, and moving, duplicating and deleting its entries, by mouse or keyboard.
import type { VNode } from 'preact';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { asList, asText, remove, valueAt } from './document.ts';
import { useEditing } from './editing.ts';
import { duplicateEntry, followBlock, moveEntry } from './parts.ts';

export interface EntryActions {
  up: (() => void) | null;
  down: (() => void) | null;
  duplicate: () => void;
  remove: (() => void) | null;
}

/** `follow` is told where the entry, its copy or its neighbour now stands. */
export function useEntryActions(
  list: Path,
  follow: (at: number) => void,
): (at: number) => EntryActions {
  const { study, change } = useEditing();
  const { length } = asList(valueAt(study, list));
  const isBlocks = list.length === 1 && list[0] === 'blocks';

  return (at) => {
    function moveTo(to: number): void {
      change(moveEntry(study, list, at, to));
      follow(to);
    }
    function duplicate(): void {
      change(duplicateEntry(study, list, at));
      follow(at + 1);
    }
    function removeEntry(): void {
      const name = asText(valueAt(study, [...list, at, 'name']));
      change([...(isBlocks ? followBlock(study, name, null) : []), remove([...list, at])]);
      follow(Math.min(at, length - 2));
    }
    return {
      up: at > 0 ? () => moveTo(at - 1) : null,
      down: at < length - 1 ? () => moveTo(at + 1) : null,
      duplicate,
      remove: isBlocks && length === 1 ? null : removeEntry,
    };
  };
}

const TOOLS: [action: keyof EntryActions, words: string, icon: string][] = [
  ['up', 'Move up', 'M8 13V3M4 7l4-4 4 4'],
  ['down', 'Move down', 'M8 3v10M4 9l4 4 4-4'],
  ['duplicate', 'Duplicate', 'M6 6h7v7H6zM10 3H3v7'],
  ['remove', 'Delete', 'M3 4.5h10M6.5 4V2.5h3V4M4.5 5l.5 8.5h6l.5-8.5'],
];

export function EntryTools({ name, actions }: { name: string; actions: EntryActions }): VNode {
  return (
    <div class="entry-tools">
      {TOOLS.map(([action, words, icon]) => (
        <button
          class="button quiet"
          data-action={action}
          title={words}
          aria-label={`${words}: ${name}`}
          aria-disabled={!actions[action]}
          onClick={() => actions[action]?.()}
        >
          <svg width="16" height="16" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}

/** Once the page has been drawn again. */
export function focusSoon(find: () => Element | null | undefined): void {
  requestAnimationFrame(() => {
    const element = find();
    if (element instanceof HTMLElement) element.focus();
  });
}

/** Keeps the keyboard on the same tool of an entry that has moved, or else on the list's last button. */
export function followEntry(list: HTMLElement | null, at: number): void {
  const action = document.activeElement?.getAttribute('data-action');
  focusSoon(
    () =>
      list?.querySelectorAll(':scope > .entry')[at]?.querySelector(`[data-action="${action}"]`) ??
      list?.querySelector(':scope > .adders button'),
  );
}

interface AddersProps {
  /** Such as `a block`. */
  what: string;
  kinds: { label: string; add: () => void }[];
}

export function Adders({ what, kinds }: AddersProps): VNode {
  const isOnly = kinds.length === 1;
  return (
    <div class="adders row" role="group" aria-label={`Add ${what}`}>
      {!isOnly && <span class="muted small">Add {what}:</span>}
      {kinds.map(({ label, add }) => (
        <button class="button add" onClick={add}>
          {isOnly ? `Add ${what}` : label}
        </button>
      ))}
    </div>
  );
}
