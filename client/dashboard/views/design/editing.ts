// What every form of the builder works on, and the undo history behind it.
import { createContext } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import type { Mistake } from '../../../../core/study/parse.ts';
import type { Edit, Entry } from './document.ts';

export interface Editing {
  /** As it is written, mistakes and all. */
  study: Entry;
  mistakes: readonly Mistake[];
  /** Its id is in its links, and cannot change. */
  isSaved: boolean;
  /** Edits that follow each other with the same `typingIn` are undone together. */
  change: (edits: Edit | Edit[], typingIn?: string) => void;
}

export const EditingContext = createContext<Editing | null>(null);

export function useEditing(): Editing {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error('A form of the builder is shown outside it.');
  return editing;
}

interface Undo {
  /** The text by now, which two edits in one event must both see. */
  latest: () => string;
  record: (source: string, typingIn?: string) => void;
  /** Null while there is nothing to undo or redo. */
  undo: (() => void) | null;
  redo: (() => void) | null;
}

export function useUndo(source: string, onChange: (source: string) => void): Undo {
  const fresh = { now: source, past: [] as string[], future: [] as string[], typingIn: '' };
  const history = useRef(fresh);
  // A text from elsewhere, such as a newer version, must not be undone into an older one.
  if (history.current.now !== source) history.current = fresh;
  const state = history.current;

  function show(text: string, typingIn = ''): void {
    Object.assign(state, { now: text, typingIn });
    onChange(text);
  }

  function record(text: string, typingIn?: string): void {
    if (text === state.now) return;
    if (typingIn !== state.typingIn) state.past.push(state.now);
    state.future.length = 0;
    show(text, typingIn);
  }

  function travel(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(state.now);
    show(text);
  }

  return {
    latest: () => state.now,
    record,
    undo: state.past.length > 0 ? () => travel(state.past, state.future) : null,
    redo: state.future.length > 0 ? () => travel(state.future, state.past) : null,
  };
}
