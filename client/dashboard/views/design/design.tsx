// A saved study's Design tab: the builder, and its versions.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SavedReply, VersionsReply } from '../../../../core/api/studies.ts';
import { statusSetByEdit } from '../../../../core/study/file/status.ts';
import type { StudyFiles } from '../../../../core/study/files.ts';
import { send } from '../../api.ts';
import { NotFound } from '../../components/layout.tsx';
import { Confirm } from '../../components/fields.tsx';
import { Loaded } from '../../components/notices.tsx';
import { LIVE_MS, useReply } from '../../use-request.ts';
import type { StudyView } from '../study-view.tsx';
import { ConfirmDiscard, OtherDrafts, unsavedNote, useDrafts, type Draft } from './drafts.tsx';
import { Editor } from './editor.tsx';
import { Conflict, FileNotice, History, type Version } from './history.tsx';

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
    setDraft((now) => ({ files: now?.files, source, base }));
  const open = (version: Version): void =>
    setDraft({ source: version.source, base: current.version, files: unstored(version.files) });
  // The latest of each file that any version has had, so that an old text can be brought back.
  const stored = Object.fromEntries(reply.versions.flatMap(({ files }) => Object.entries(files)));
  const files = { ...stored, ...draft?.files };

  function unstored(wanted: StudyFiles): StudyFiles | undefined {
    const changed = Object.entries(wanted).filter(
      ([path, { hash }]) => stored[path]?.hash !== hash,
    );
    return changed.length > 0 ? Object.fromEntries(changed) : undefined;
  }

  const editFiles = (wanted: StudyFiles): void =>
    setDraft((now) => ({
      source: current.source,
      base: current.version,
      ...now,
      files: unstored(wanted),
    }));

  async function save({ source, base, files: uploaded }: Draft): Promise<void> {
    const body = { source, files, base_version: Math.min(base, current.version) };
    const saving = send<SavedReply>('POST', view.api(['versions']), body);
    const { version } = await saving.finally(reload);
    // Whatever was typed meanwhile stays, as an edit of the new version.
    setDraft(
      (now) =>
        now && { ...now, base: version, files: now.files === uploaded ? undefined : now.files },
    );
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
        files={files}
        onFiles={editFiles}
        isSaved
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
