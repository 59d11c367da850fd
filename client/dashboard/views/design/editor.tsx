// The builder: one text, seen as forms, as a diagram or as itself, with undo, preview and saving.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { designWarnings } from '../../../../analysis/report/describe-design.ts';
import { counted, words } from '../../../../analysis/wording.ts';
import { PREVIEW_PARTS } from '../../../../core/api/studies.ts';
import type { StudyFiles } from '../../../../core/study/files.ts';
import type { Mistake } from '../../../../core/study/parse.ts';
import type { Study } from '../../../../core/study/study.ts';
import { setQuery, useAddress } from '../../address.ts';
import { Segments } from '../../components/fields.tsx';
import { Card } from '../../components/layout.tsx';
import { Failure, Notice, onDemand } from '../../components/notices.tsx';
import { useAction } from '../../use-request.ts';
import { Diagram, type Box } from './diagram.tsx';
import { asEntry, edited, valueAt, writtenStudy, type Entry } from './document.ts';
import { EditingContext, useUndo, type Editing } from './editing.ts';
import { FileList } from './files.tsx';
import { Outline, PartForm } from './outline.tsx';
import { FILES_PART, namesIn, partAt, partId, partsOf, STUDY_PART, type Part } from './parts.ts';
import { Preview, type PreviewTarget } from './preview.tsx';
import { Problems } from './problems.tsx';
import { inLabels, shapeAt } from './shapes.ts';
import { useCheck } from './use-check.ts';

const SourceEditor = onDemand(async () => (await import('./source-editor.tsx')).SourceEditor);

const TABS = ['forms', 'diagram', 'text'].map((value) => ({ value, label: words(value) }));
const setTab = (view: string): void => setQuery({ view: view !== 'forms' && view });

function select(part: string): void {
  setQuery({ part, view: null });
  // On a phone the form is under the outline, and on a desktop its top may be scrolled away.
  requestAnimationFrame(() => {
    const form = document.querySelector('.part-form');
    const top = form?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight / 2) form?.scrollIntoView();
  });
}

function previewOf({ id, path: [list, at], title }: Part): PreviewTarget | null {
  if (list === 'blocks') return { block: title };
  if (list === 'visits') return { visit: title };
  if (list === 'conditions') return { condition: Number(at) };
  const part = PREVIEW_PARTS.find((each) => each === id);
  return part ? { part } : null;
}

function MistakeList({ study, mistakes }: Pick<Editing, 'study' | 'mistakes'>): VNode {
  function line({ path, line: number, message }: Mistake): VNode {
    const part = path && shapeAt(path) && partAt(study, path);
    return (
      <li>
        <button onClick={() => (part ? select(part.id) : setTab('text'))}>
          {part ? part.title : `Line ${number} of the text`}
        </button>{' '}
        {part ? inLabels(message, path) : message}
      </li>
    );
  }
  return (
    <ul class="mistakes tone-danger" aria-label={counted(mistakes.length, 'mistake')}>
      {mistakes.map(line)}
    </ul>
  );
}

interface Props {
  source: string;
  files: StudyFiles;
  onFiles: (files: StudyFiles) => void;
  isSaved: boolean;
  status: string;
  saveLabel: string;
  onChange: (source: string) => void;
  /** Null while there is nothing that can be saved. */
  onSave: ((study: Study) => Promise<void>) | null;
  onDiscard: (() => void) | null;
  children?: ComponentChildren;
}

export function Editor(props: Props): VNode {
  const { source, isSaved, status, saveLabel, onChange, onSave, onDiscard, children } = props;
  const { files, onFiles } = props;
  const check = useCheck(source, files);
  const { mistakes } = check;
  const written = useMemo(() => writtenStudy(source), [source]);
  const { latest, record, undo, redo } = useUndo(source, onChange);
  const { query } = useAddress();
  const tab = TABS.find(({ value }) => value === query.view)?.value ?? 'forms';
  // A press waits here until the text that it was meant for has been checked.
  const [wanted, setWanted] = useState<PreviewTarget | 'save' | null>(null);
  const [previewed, setPreviewed] = useState<PreviewTarget | null>(null);
  const [listsMistakes, setListsMistakes] = useState(false);
  const action = useAction();
  const isChecked = check.checked === source;
  const warnings = useMemo(() => (check.study ? designWarnings(check.study) : []), [check.study]);

  useEffect(action.dismiss, [source, onSave === null]);
  useEffect(() => {
    if (!isChecked) return;
    const study = mistakes.length === 0 && check.study;
    if (study || wanted) setListsMistakes(!study);
    if (study && wanted === 'save' && onSave) action.run(() => onSave(study));
    if (study && wanted && wanted !== 'save') setPreviewed(wanted);
    setWanted(null);
  }, [check, isChecked, wanted]);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      const isOurs = (event.ctrlKey || event.metaKey) && !event.altKey && /^[zy]$/.test(key);
      if (!isOurs || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      (key === 'y' || event.shiftKey ? redo : undo)?.();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });

  const fileList = <FileList source={source} files={files} onChange={onFiles} />;

  function forms(study: Entry): VNode {
    const change: Editing['change'] = (edits, typingIn) =>
      record(edited(latest(), ...[edits].flat()), typingIn);
    const selected = partsOf(study).find(({ id }) => id === query.part) ?? STUDY_PART;
    const target = previewOf(selected);
    return (
      <EditingContext.Provider value={{ study, mistakes, isSaved, change }}>
        <div class="builder">
          <Outline selected={selected} onSelect={select} />
          {selected === FILES_PART ? (
            <div class="part-form">{fileList}</div>
          ) : (
            <PartForm
              selected={selected}
              onSelect={select}
              onPreview={target && (() => setWanted(target))}
            >
              {'task' in asEntry(valueAt(study, selected.path)) && fileList}
            </PartForm>
          )}
          <button class="button to-outline" onClick={() => scrollTo(0, 0)}>
            ↑ Outline and saving
          </button>
        </div>
      </EditingContext.Provider>
    );
  }

  function boxButton({ part, title, look }: Box, face: VNode): VNode {
    const id = part ?? partId('blocks', namesIn(written ?? {}, 'blocks').indexOf(title));
    return (
      <button class={`box look-${look}`} onClick={() => select(id)}>
        {face}
      </button>
    );
  }

  const openText = (
    <button class="button" onClick={() => setTab('text')}>
      Open the text
    </button>
  );

  return (
    <>
      <div class="toolbar row spread">
        <div class="row">
          <Segments label="View" choices={TABS} value={tab} onChange={setTab} />
          <button class="button" aria-disabled={!undo} onClick={() => undo?.()}>
            Undo
          </button>
          <button class="button" aria-disabled={!redo} onClick={() => redo?.()}>
            Redo
          </button>
        </div>
        <div class="row">
          {mistakes.length > 0 && tab !== 'text' && (
            <button
              class="button danger"
              aria-expanded={listsMistakes}
              onClick={() => setListsMistakes(!listsMistakes)}
            >
              {mistakes.length} to fix
            </button>
          )}
          <button class="button" onClick={() => setWanted({})}>
            Preview
          </button>
          <button
            class="button primary"
            aria-disabled={!onSave || action.busy || (isChecked && mistakes.length > 0)}
            onClick={() => onSave && setWanted('save')}
          >
            {saveLabel}
          </button>
        </div>
        {listsMistakes && written && tab !== 'text' && mistakes.length > 0 && (
          <MistakeList study={written} mistakes={mistakes} />
        )}
        <Failure error={action.error} />
      </div>
      <div class="draft-status row">
        <span class="muted small" role="status">
          {status}
        </span>
        {onDiscard && (
          <button class="button quiet" onClick={onDiscard}>
            Discard changes…
          </button>
        )}
      </div>
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
      {tab === 'forms' && written && forms(written)}
      {tab === 'forms' && !written && (
        <Notice tone="warning" actions={openText}>
          The forms cannot show this study until its text is mended, or your last change is undone.
        </Notice>
      )}
      {tab === 'diagram' && (
        <Diagram
          study={check.study}
          note={
            mistakes.length > 0 ? 'As it was before the mistakes.' : 'Select a part to edit it.'
          }
        >
          {boxButton}
        </Diagram>
      )}
      {tab === 'text' && (
        <div class="columns uneven">
          <Card
            title="Study file"
            note="Ctrl+Space lists what can go here. Point at a key for help."
          >
            <SourceEditor source={source} mistakes={mistakes} onChange={record} />
          </Card>
          <Problems {...check} />
        </div>
      )}
      {children}
      {previewed && check.study && (
        <Preview
          source={source}
          files={files}
          study={check.study}
          target={previewed}
          onClose={() => setPreviewed(null)}
        />
      )}
    </>
  );
}
