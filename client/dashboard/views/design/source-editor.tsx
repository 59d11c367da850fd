import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../analysis/wording.ts';
import type { Mistake } from '../../../../core/study/parse.ts';
import { Failure } from '../../components/notices.tsx';
import type { TextEditor } from './code-mirror.ts';

const NOT_LOADED =
  'The editor could not be loaded. Reload the page: this browser keeps your draft.';

interface Props {
  source: string;
  mistakes: readonly Mistake[];
  onChange: (source: string, typingIn: string) => void;
}

export function SourceEditor({ source, mistakes, onChange }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<TextEditor | null>(null);
  const [error, setError] = useState<string | null>(null);
  const latest = useRef(onChange);
  latest.current = onChange;

  useEffect(() => {
    const onType = (text: string, line: number): void => latest.current(text, `line ${line}`);
    import('./code-mirror.ts').then(
      ({ createTextEditor }) => frame.current && setEditor(createTextEditor(frame.current, onType)),
      () => setError(NOT_LOADED),
    );
  }, []);
  useEffect(() => () => editor?.destroy(), [editor]);
  useLayoutEffect(() => editor?.show(source), [editor, source]);
  useLayoutEffect(() => editor?.mark(mistakes), [editor, mistakes]);

  return (
    <>
      <Failure error={error} />
      <div class="editor" ref={frame} />
      <div role="status">
        {mistakes.length > 0 && (
          <ul class="mistakes tone-danger" aria-label={counted(mistakes.length, 'mistake')}>
            {mistakes.map((mistake) => (
              <li>
                <button onClick={() => editor?.goTo(mistake)}>Line {mistake.line}</button>{' '}
                {mistake.message}
              </li>
            ))}
          </ul>
        )}
      </div>
    </>
  );
}
