// The outline of a study, and beside it the form of the selected part.
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted, words } from '../../../../analysis/wording.ts';
import { Card } from '../../components/layout.tsx';
import { asEntry, asList, asText, insert, isYes, valueAt, type Entry } from './document.ts';
import { useEditing } from './editing.ts';
import { Form } from './form.tsx';
import { Adders, EntryTools, focusSoon, useEntryActions } from './list-tools.tsx';
import { optionName } from './option-names.ts';
import {
  contentsOf,
  FIRST_PARTS,
  LAST_PARTS,
  LISTS,
  moveEntry,
  partAt,
  partId,
  partsIn,
  singular,
  startersOf,
  type Part,
} from './parts.ts';
import { shapeAt } from './shapes.ts';
import { Mistakes } from './value-field.tsx';

interface Selection {
  selected: Part;
  onSelect: (id: string) => void;
}

/** A word or two on what a part is set to. */
function summaryOf(study: Entry, { id, path, keys }: Part): string {
  const entry = asEntry(valueAt(study, path));
  if (id === 'recruiter') return entry.type ? optionName(asText(entry.type)) : 'Open link';
  if (path[0] === 'blocks')
    return isYes(entry.practice) ? 'practice' : (contentsOf(entry)[0] ?? '');
  const changes = Object.keys(entry).length - 1;
  if (path[0] === 'conditions') return changes > 0 ? counted(changes, 'change') : 'no changes';
  if (path[0] === 'visits') return counted(asList(entry.blocks).length, 'block');
  if (id === 'instructions') return id in entry ? 'written' : 'built in';
  if (!keys || id === 'study') return '';
  if (id.startsWith('questions')) return String(asList(entry[id]).length || 'none');
  if (id === 'consent' || id === 'debrief') return id in entry ? 'written' : 'none';
  const written = keys.filter((key) => key in entry).length;
  return written > 0 ? counted(written, 'setting') : '';
}

function PartButton({ part, selected, onSelect }: Selection & { part: Part }): VNode {
  const { study, mistakes } = useEditing();
  const isWrong = mistakes.some(({ path }) => path && partAt(study, path).id === part.id);
  return (
    <button
      class="part"
      data-part={part.id}
      aria-current={part.id === selected.id}
      onClick={() => onSelect(part.id)}
    >
      <span>{part.title}</span>{' '}
      {isWrong ? (
        <span class="badge tone-danger">to fix</span>
      ) : (
        <small>{summaryOf(study, part)}</small>
      )}
    </button>
  );
}

const WHILE_EMPTY: Record<string, string> = {
  conditions: 'Everyone gets the same.',
  visits: 'It is all done in one sitting.',
};

const focusPart = (id: string): void =>
  focusSoon(() => document.querySelector(`[data-part="${id}"]`));

function OutlineList({ list, ...selection }: Selection & { list: string }): VNode {
  const { study, change } = useEditing();
  const { selected, onSelect } = selection;
  const [drag, setDrag] = useState<{ from: number; to: number } | null>(null);
  const parts = partsIn(study, list);
  const actionsOf = useEntryActions([list], (at) => {
    const id = at < 0 ? 'study' : partId(list, at);
    onSelect(id);
    focusPart(id);
  });

  function onKeyDown(event: KeyboardEvent, at: number): void {
    const { up, down, remove } = actionsOf(at);
    const keys: Record<string, (() => void) | null> = event.altKey
      ? { ArrowUp: up, ArrowDown: down }
      : { Delete: remove };
    const action = keys[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  function dragOver(event: DragEvent, to: number): void {
    if (!drag) return;
    event.preventDefault();
    if (to !== drag.to) setDrag({ ...drag, to });
  }

  function drop(to: number): void {
    if (!drag) return;
    change(moveEntry(study, [list], drag.from, to));
    onSelect(partId(list, to));
  }

  const dropSide = drag && drag.to !== drag.from && (drag.to < drag.from ? 'above' : 'below');

  const end = selected.path[0] === list && list === 'blocks' ? Number(selected.path[1]) + 1 : null;
  const kinds = startersOf(study, [list]).map(({ label, entry }) => ({
    label: words(label),
    add(): void {
      change(insert([list], end ?? parts.length, entry));
      onSelect(partId(list, end ?? parts.length));
      focusSoon(() => document.querySelector('.part-form input'));
    },
  }));

  return (
    <div class="outline-list">
      <h2>{shapeAt([list])?.label}</h2>
      <Mistakes path={[list]} />
      {parts.length === 0 && <p class="muted small">{WHILE_EMPTY[list]}</p>}
      {parts.length > 0 && (
        <ol>
          {parts.map((part, at) => (
            <li
              draggable
              onKeyDown={(event) => onKeyDown(event, at)}
              data-drop={(drag?.to === at && dropSide) || undefined}
              onDragStart={() => setDrag({ from: at, to: at })}
              onDragEnd={() => setDrag(null)}
              onDragEnter={(event) => dragOver(event, at)}
              onDragOver={(event) => dragOver(event, at)}
              onDrop={() => drop(at)}
            >
              <span class="grip" title="Drag to reorder" />
              <PartButton part={part} {...selection} />
            </li>
          ))}
        </ol>
      )}
      <Adders what={`a ${singular(list)}`} kinds={kinds} />
    </div>
  );
}

export function Outline(selection: Selection): VNode {
  const buttons = (parts: Part[]): VNode[] =>
    parts.map((part) => <PartButton part={part} {...selection} />);
  return (
    <nav class="card outline" aria-label="Outline">
      <div>{buttons(FIRST_PARTS)}</div>
      {LISTS.map((list) => (
        <OutlineList list={list} {...selection} />
      ))}
      <div>{buttons(LAST_PARTS)}</div>
    </nav>
  );
}

interface PartFormProps extends Selection {
  /** Null for a part that participants do not see. */
  onPreview: (() => void) | null;
  children?: ComponentChildren;
}

export function PartForm({ selected, onSelect, onPreview, children }: PartFormProps): VNode {
  const { study } = useEditing();
  const { id, path, keys, title, note } = selected;
  const [list = '', at] = path;
  const actionsOf = useEntryActions([list], (to) =>
    onSelect(to < 0 ? 'study' : partId(String(list), to)),
  );
  const isListed = typeof at === 'number';
  // A form starts afresh when entries come, go or move, but not when this one is renamed.
  const others = partsIn(study, String(list)).filter((part) => part.id !== id);
  const key = [id, ...others.map((part) => part.title)].join();
  const actions = (
    <>
      {onPreview && (
        <button class="button" onClick={onPreview}>
          Preview this {isListed ? singular(list) : 'part'}
        </button>
      )}
      {isListed && <EntryTools name={title} actions={actionsOf(at)} />}
    </>
  );
  return (
    <div class="part-form stack">
      <Card
        title={isListed ? `${words(singular(list))} “${title}”` : title}
        note={note}
        actions={actions}
      >
        {(!keys || id === 'study') && <Mistakes path={path} />}
        <Form key={key} path={path} keys={keys} />
      </Card>
      {children}
    </div>
  );
}
