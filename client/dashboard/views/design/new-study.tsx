// New study: an example from the gallery, built on, and then created after a look at the checklist.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SavedReply, StudiesReply } from '../../../../core/api/studies.ts';
import { readinessOf } from '../../../../core/study/readiness.ts';
import type { Study } from '../../../../core/study/study.ts';
import { linkTo } from '../../address.ts';
import { apiUrl, send } from '../../api.ts';
import { Confirm, Radios } from '../../components/fields.tsx';
import { Page } from '../../components/layout.tsx';
import { Failure, Notice } from '../../components/notices.tsx';
import { useAction } from '../../use-request.ts';
import { Checklist, checklistOf, forgetPreviewed } from './checklist.tsx';
import { asText, edited, set, writtenStudy } from './document.ts';
import { ConfirmDiscard, OtherDrafts, unsavedNote, useDrafts } from './drafts.tsx';
import { Editor } from './editor.tsx';
import { exampleFiles } from './files.tsx';
import { Gallery } from './gallery.tsx';
import { unusedName } from './parts.ts';

const DRAFT = ['new', 'draft'];

interface CreateProps {
  study: Study;
  onCreate: (isPaused: boolean) => Promise<void>;
  onClose: () => void;
}

function ConfirmCreate({ study, onCreate, onClose }: CreateProps): VNode {
  const items = checklistOf(study.id, readinessOf(study));
  const canOpen = study.status === 'open';
  const [isPaused, setPaused] = useState(canOpen && items.some(({ isDone }) => !isDone));
  return (
    <Confirm
      title="Before the study opens"
      verb="Create"
      onConfirm={() => onCreate(isPaused)}
      onClose={onClose}
    >
      <Checklist items={items} builder={DRAFT} onLeave={onClose} />
      {canOpen && (
        <Radios
          label="Let people in"
          value={isPaused}
          onChange={setPaused}
          choices={[
            { value: false, label: 'Now', note: 'Anyone with the link can start.' },
            { value: true, label: 'Later', note: 'It stays paused until you open it.' },
          ]}
        />
      )}
    </Confirm>
  );
}

export function NewStudy({ isBuilding }: { isBuilding: boolean }): VNode {
  const drafts = useDrafts({ id: '', created_at: 0, source: null });
  const { draft, setDraft } = drafts;
  const action = useAction();
  const [finished, setFinished] = useState<Study | null>(null);
  // What follows once the researcher agrees to lose the draft.
  const [afterDiscard, setAfterDiscard] = useState<{ run: () => void } | null>(null);

  async function startFrom(example: string): Promise<void> {
    const { studies } = await send<StudiesReply>('GET', apiUrl(['studies']));
    const taken = studies.map((study) => study.id);
    const id = unusedName(asText(writtenStudy(example)?.id), taken);
    forgetPreviewed(id);
    setDraft({
      source: edited(example, set(['id'], id)),
      base: 0,
      files: await exampleFiles(example),
    });
    location.assign(linkTo(DRAFT));
  }

  function choose(example: string): void {
    const run = (): void => action.run(() => startFrom(example));
    if (draft) setAfterDiscard({ run });
    else run();
  }

  function discard(): void {
    setDraft(null);
    location.assign(linkTo(['new']));
  }

  async function create(isPaused: boolean): Promise<void> {
    const body = {
      source: draft?.source,
      files: draft?.files,
      status: isPaused ? 'paused' : undefined,
    };
    const { id } = await send<SavedReply>('POST', apiUrl(['studies']), body);
    setDraft(null);
    location.assign(linkTo(['studies', id]));
  }

  const goOn = (
    <a class="button" href={linkTo(DRAFT)}>
      Go on with it
    </a>
  );
  return (
    <Page title="New study">
      {isBuilding && draft ? (
        <>
          <OtherDrafts {...drafts} />
          <Editor
            source={draft.source}
            isSaved={false}
            status={unsavedNote(drafts)}
            saveLabel="Create study…"
            onChange={(source) => setDraft((now) => now && { ...now, source })}
            files={draft.files ?? {}}
            onFiles={(files) => setDraft((now) => now && { ...now, files })}
            onSave={async (study) => setFinished(study)}
            onDiscard={() => setAfterDiscard({ run: discard })}
          />
        </>
      ) : (
        <>
          {draft && (
            <Notice tone="info" actions={goOn}>
              This browser keeps a study that you have not created yet.
            </Notice>
          )}
          <Failure error={action.error} />
          <p class="muted">
            Start from the example that is nearest to yours. All of it can be changed.
          </p>
          <Gallery onChoose={choose} />
        </>
      )}
      {finished && (
        <ConfirmCreate study={finished} onCreate={create} onClose={() => setFinished(null)} />
      )}
      {afterDiscard && (
        <ConfirmDiscard onConfirm={afterDiscard.run} onClose={() => setAfterDiscard(null)} />
      )}
    </Page>
  );
}
