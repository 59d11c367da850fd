import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SavedReply, VersionsReply } from '../../../../core/api/studies.ts';
import { statusSetByEdit } from '../../../../core/study/file/status.ts';
import starter from '../../../../studies/starter.yaml?raw';
import { linkTo } from '../../address.ts';
import { apiUrl, send } from '../../api.ts';
import { Card, Page, NotFound } from '../../components/layout.tsx';
import { Confirm } from '../../components/fields.tsx';
import { Loaded, Failure } from '../../components/notices.tsx';
import { useAction, LIVE_MS, useReply } from '../../use-request.ts';
import type { StudyView } from '../study-view.tsx';
import { OtherDrafts, useDrafts, type Draft, type Drafts } from './drafts.tsx';
import { Conflict, FileNotice, History, type Version } from './history.tsx';
import { Problems } from './problems.tsx';
import { SourceEditor } from './source-editor.tsx';
import { useCheck } from './use-check.ts';

interface EditorProps {
  source: string;
  status: string;
  saveLabel: string;
  onChange: (source: string) => void;
  /** Null while there is nothing that can be saved. */
  onSave: (() => Promise<void>) | null;
  onDiscard: (() => void) | null;
  children?: ComponentChildren;
}

function Editor(props: EditorProps): VNode {
  const { source, status, saveLabel, onChange, onSave, onDiscard, children } = props;
  const check = useCheck(source);
  const action = useAction();
  const save = check.mistakes.length === 0 && onSave;
  useEffect(action.dismiss, [source, onSave === null]);
  return (
    <div class="columns uneven">
      <div class="stack">
        <Card title="Study file">
          <SourceEditor source={source} mistakes={check.mistakes} onChange={onChange} />
          <Failure error={action.error} />
          <div class="row">
            <button
              class="button primary"
              aria-disabled={!save || action.busy}
              onClick={() => save && action.run(save)}
            >
              {saveLabel}
            </button>
            {onDiscard && (
              <button class="button" onClick={onDiscard}>
                Discard changes…
              </button>
            )}
            <span class="muted small" role="status">
              {status}
            </span>
          </div>
        </Card>
        {children}
      </div>
      <Problems {...check} />
    </div>
  );
}

const unsavedNote = ({ isKept }: Drafts): string =>
  `Not saved yet. This browser ${isKept ? 'keeps' : 'cannot keep'} your draft.`;

function ConfirmDiscard(props: { onConfirm: () => void; onClose: () => void }): VNode {
  return (
    <Confirm
      title="Discard your changes?"
      verb="Discard"
      dangerous
      onConfirm={async () => props.onConfirm()}
      onClose={props.onClose}
    >
      <p>The text that you have not saved will be gone.</p>
    </Confirm>
  );
}

export function NewStudy(): VNode {
  const drafts = useDrafts({ id: '', created_at: 0, source: starter });
  const { draft, setDraft } = drafts;
  const [isDiscarding, setDiscarding] = useState(false);
  const source = draft?.source ?? starter;

  async function create(): Promise<void> {
    const { id } = await send<SavedReply>('POST', apiUrl(['studies']), { source });
    setDraft(null);
    location.assign(linkTo(['studies', id]));
  }

  return (
    <Page title="New study">
      <OtherDrafts {...drafts} />
      <Editor
        source={source}
        status={draft ? unsavedNote(drafts) : 'Change this example, or paste a study of your own.'}
        saveLabel="Create study"
        onChange={(text) => setDraft({ source: text, base: 0 })}
        onSave={create}
        onDiscard={draft && (() => setDiscarding(true))}
      />
      {isDiscarding && (
        <ConfirmDiscard onConfirm={() => setDraft(null)} onClose={() => setDiscarding(false)} />
      )}
    </Page>
  );
}

interface RevisionProps {
  view: StudyView;
  reply: VersionsReply;
  current: Version;
  reload: () => void;
}

const createdAt = ({ versions }: VersionsReply): number => versions[0]?.created_at ?? 0;

function Revision({ view, reply, current, reload }: RevisionProps): VNode {
  const { id, status } = view.study;
  const drafts = useDrafts({ id, created_at: createdAt(reply), source: current.source });
  const { draft, setDraft } = drafts;
  const [isReopening, setReopening] = useState(false);
  // What would take the draft's place, while the researcher is asked whether it may.
  const [replacement, setReplacement] = useState<Version | null>(null);
  const isBehind = draft !== null && draft.base < current.version;
  const edit = (source: string, base = draft?.base ?? current.version): void =>
    setDraft({ source, base });
  const open = ({ source }: Version): void => edit(source, current.version);

  async function save({ source, base }: Draft): Promise<void> {
    const body = { source, base_version: Math.min(base, current.version) };
    const saving = send<SavedReply>('POST', view.api(['versions']), body);
    const { version } = await saving.finally(reload);
    // Whatever was typed meanwhile stays, as an edit of the new version.
    setDraft((now) => now && { ...now, base: version });
    view.reloadStudy();
  }

  async function saveOrAsk(edited: Draft): Promise<void> {
    const reopens = status !== 'open' && statusSetByEdit(current.source, edited.source) === 'open';
    return reopens ? setReopening(true) : save(edited);
  }

  const savedNote =
    status === 'open'
      ? `Newcomers get version ${current.version}.`
      : `Version ${current.version} is saved. The study is ${status}: open it under Overview.`;

  return (
    <>
      <FileNotice study={id} {...reply} />
      <OtherDrafts {...drafts} />
      {isBehind && (
        <Conflict
          base={reply.versions.find(({ version }) => version === draft.base)}
          current={current}
          onKeepMine={() => edit(draft.source, current.version)}
        />
      )}
      <Editor
        source={draft?.source ?? current.source}
        status={draft ? unsavedNote(drafts) : savedNote}
        saveLabel="Save as a new version"
        onChange={edit}
        onSave={draft && !isBehind ? () => saveOrAsk(draft) : null}
        onDiscard={draft && (() => setReplacement(current))}
      >
        <History study={id} versions={reply.versions} onRestore={draft ? setReplacement : open} />
      </Editor>
      {isReopening && draft && (
        <Confirm
          title="Reopen the study?"
          verb="Save and reopen"
          onConfirm={() => save(draft)}
          onClose={() => setReopening(false)}
        >
          <p>
            The study is {status}, and this text says <code>status: open</code>. To save it and let
            nobody in, remove that line.
          </p>
        </Confirm>
      )}
      {replacement && (
        <ConfirmDiscard onConfirm={() => open(replacement)} onClose={() => setReplacement(null)} />
      )}
    </>
  );
}

export function Design(view: StudyView): VNode {
  const fetched = useReply<VersionsReply>(view.api(['versions']), LIVE_MS);
  return (
    <Loaded from={fetched}>
      {(reply) => {
        const current = reply.versions.at(-1);
        if (!current) return <NotFound />;
        return (
          <Revision
            key={createdAt(reply)}
            view={view}
            reply={reply}
            current={current}
            reload={fetched.reload}
          />
        );
      }}
    </Loaded>
  );
}
