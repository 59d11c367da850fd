// The study's text in CodeMirror, with completion, help, and mistakes at their lines.
import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../analysis/wording.ts';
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

/** It keeps no history of its own: the forms and the text share one. */
function createView(onType: (source: string, line: number) => void): EditorView {
  return new EditorView({
    extensions: [
      lineNumbers(),
      lintGutter(),
      yaml(),
      syntaxHighlighting(COLOURS),
      autocompletion({
        override: [complete],
        icons: false,
        activateOnCompletion: ({ apply }) => apply !== undefined,
      }),
      helpOnHover,
      keymap.of(defaultKeymap),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Study file', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
          onType(state.doc.toString(), state.doc.lineAt(state.selection.main.head).number);
      }),
    ],
  });
}

function show(view: EditorView, source: string): void {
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
}

function markOf({ state: { doc } }: EditorView, { line, column, message }: Mistake): Diagnostic {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return { from: Math.min(from + column - 1, to), to, severity: 'error', message };
}

interface Props {
  source: string;
  mistakes: readonly Mistake[];
  onChange: (source: string, typingIn: string) => void;
}

export function SourceEditor({ source, mistakes, onChange }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const latest = useRef(onChange);
  latest.current = onChange;
  const [view] = useState(() => createView((text, line) => latest.current(text, `line ${line}`)));

  useLayoutEffect(() => {
    frame.current?.append(view.dom);
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => show(view, source), [source]);
  useLayoutEffect(() => {
    const marks = mistakes.map((mistake) => markOf(view, mistake));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [mistakes]);

  function goTo(mistake: Mistake): void {
    view.dispatch({ selection: { anchor: markOf(view, mistake).from }, scrollIntoView: true });
    view.focus();
  }

  return (
    <>
      <div class="editor" ref={frame} />
      <div role="status">
        {mistakes.length > 0 && (
          <ul class="mistakes tone-danger" aria-label={counted(mistakes.length, 'mistake')}>
            {mistakes.map((mistake) => (
              <li>
                <button onClick={() => goTo(mistake)}>Line {mistake.line}</button> {mistake.message}
              </li>
            ))}
          </ul>
        )}
      </div>
    </>
  );
}
