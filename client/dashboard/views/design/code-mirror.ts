// The text editor itself. It is loaded only when someone opens the text.
import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Mistake } from '../../../../core/study/parse.ts';
import { helpOf, positionAfter, suggestionsAfter } from './completion.ts';
import { shapeAt } from './shapes.ts';

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent-dark)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.string, color: 'var(--good)' },
]);

const complete: CompletionSource = (context) => {
  const from = context.matchBefore(/[\w-]*/)?.from ?? context.pos;
  const before = context.state.sliceDoc(0, from);
  const isAsked = context.explicit || before.endsWith(': ');
  if (!isAsked && !/\w/.test(context.state.sliceDoc(from, context.pos))) return null;
  return { from, options: suggestionsAfter(before), validFor: /^[\w-]*$/ };
};

const helpOnHover = hoverTooltip(({ state }, at) => {
  const word = state.wordAt(at);
  if (!word || state.sliceDoc(word.to, word.to + 1) !== ':') return null;
  const { section } = positionAfter(state.sliceDoc(0, word.from));
  const shape = shapeAt([...section, state.sliceDoc(word.from, word.to)]);
  if (!shape) return null;
  const dom = Object.assign(document.createElement('p'), {
    className: 'key-help',
    textContent: `${shape.label}. ${helpOf(shape)}`,
  });
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
});

const fromOutside = Annotation.define<true>();

export interface TextEditor {
  show(source: string): void;
  mark(mistakes: readonly Mistake[]): void;
  goTo(mistake: Mistake): void;
  destroy(): void;
}

/** It keeps no history of its own: the forms and the text share one. */
export function createTextEditor(
  parent: HTMLElement,
  onChange: (source: string, line: number) => void,
): TextEditor {
  const view = new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      yaml(),
      syntaxHighlighting(COLOURS),
      autocompletion({ override: [complete], icons: false }),
      helpOnHover,
      keymap.of(defaultKeymap),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Study file', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
          onChange(state.doc.toString(), state.doc.lineAt(state.selection.main.head).number);
      }),
    ],
  });

  function rangeOf({ line, column }: Mistake): { from: number; to: number } {
    const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    return { from: Math.min(from + column - 1, to), to };
  }

  return {
    show(source) {
      const [before, after] = [view.state.doc.toString(), view.state.toText(source).toString()];
      if (before === after) return;
      // Only from the first difference, so that an undo leaves the cursor there.
      let from = 0;
      while (before[from] === after[from]) from++;
      view.dispatch({
        changes: { from, to: before.length, insert: after.slice(from) },
        selection: { anchor: from },
        annotations: fromOutside.of(true),
      });
    },
    mark(mistakes) {
      const marks = mistakes.map(
        (mistake) =>
          ({ ...rangeOf(mistake), severity: 'error', message: mistake.message }) as const,
      );
      view.dispatch(setDiagnostics(view.state, marks));
    },
    goTo(mistake) {
      view.dispatch({ selection: { anchor: rangeOf(mistake).from }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
