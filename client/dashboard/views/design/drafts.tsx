// An edit that is not saved yet stays in this browser, through a reload or an expired sign-in.
// Each editor writes under a key of its own, so that two tabs never overwrite each other.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState, type StateUpdater } from 'preact/hooks';
import type { StudyFiles } from '../../../../core/study/files.ts';
import { tryStorage } from '../../api.ts';
import { Confirm } from '../../components/fields.tsx';
import { momentText } from '../../components/labels.tsx';
import { Notice } from '../../components/notices.tsx';

export interface Draft {
  source: string;
  /** The version that the edit began from. */
  base: number;
  /** Those uploaded for it. */
  files?: StudyFiles;
}

/** The first release stored neither of the moments. */
interface KeptDraft extends Draft {
  key: string;
  edited_at?: number;
  study_created_at?: number;
}

interface DraftedStudy {
  /** Empty for a study that does not exist yet. */
  id: string;
  /** Tells it from a deleted study that had the same id. */
  created_at: number;
  /** The saved text, if there is one. */
  source: string | null;
}

export interface Drafts {
  /** Null while the text is the saved one. */
  draft: Draft | null;
  setDraft: (change: StateUpdater<Draft | null>) => void;
  /** False where storage is blocked or full. */
  isKept: boolean;
  /** From other tabs, open or closed. */
  others: KeptDraft[];
  switchTo: (other: KeptDraft) => void;
}

const isChanged = ({ source, files }: Draft, saved: string | null): boolean =>
  source !== saved || files !== undefined;

const prefixOf = (study: string): string => `hanoi-lab:draft:${location.pathname}:${study}`;

function keysOf(study: string): string[] {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => `${key}:`.startsWith(`${prefixOf(study)}:`));
}

export function forgetDrafts(study: string): void {
  for (const key of keysOf(study)) localStorage.removeItem(key);
}

/** The latest first. */
function keptDrafts({ id, created_at, source }: DraftedStudy): KeptDraft[] {
  return keysOf(id)
    .flatMap((key) => {
      const kept = tryStorage(() => JSON.parse(localStorage.getItem(key) ?? '') as KeptDraft);
      const isOfThisStudy = (kept?.study_created_at ?? created_at) === created_at;
      return kept && isOfThisStudy && isChanged(kept, source) ? { ...kept, key } : [];
    })
    .sort((one, other) => (other.edited_at ?? 0) - (one.edited_at ?? 0));
}

/** The one that this tab had before a reload, or else the latest. */
function draftToResume(study: DraftedStudy): KeptDraft | null {
  const drafts = keptDrafts(study);
  const own = tryStorage(() => sessionStorage.getItem(prefixOf(study.id)));
  return drafts.find(({ key }) => key === own) ?? drafts[0] ?? null;
}

function store(study: string, { key, ...draft }: KeptDraft): boolean {
  const write = (): boolean => {
    localStorage.setItem(key, JSON.stringify(draft));
    sessionStorage.setItem(prefixOf(study), key);
    return true;
  };
  return tryStorage(write) ?? false;
}

const newKey = (study: string): string =>
  `${prefixOf(study)}:${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;

export function useDrafts(study: DraftedStudy): Drafts {
  // A draft that is resumed keeps its key until it is edited, and then moves to the editor's own.
  const [{ kept, ownKey, resumedKey }, setState] = useState(() => {
    const resumed = draftToResume(study);
    return { kept: resumed, ownKey: newKey(study.id), resumedKey: resumed?.key };
  });
  const [isKept, setKept] = useState(true);
  const [others, setOthers] = useState<KeptDraft[]>([]);
  const draft = kept && isChanged(kept, study.source) ? kept : null;

  useLayoutEffect(() => {
    function keep(): void {
      const isTheirs = draft?.key !== ownKey && keysOf(study.id).includes(draft?.key ?? '');
      setKept(!draft || isTheirs || store(study.id, draft));
      setOthers(
        keptDrafts(study).filter(
          ({ key, source }) => key !== draft?.key && source !== draft?.source,
        ),
      );
    }
    if (resumedKey && resumedKey !== draft?.key)
      tryStorage(() => localStorage.removeItem(resumedKey));
    if (!draft) tryStorage(() => localStorage.removeItem(ownKey));
    // Forgets a draft that is saved, and a resumed key, which its own tab may write again.
    if (kept !== draft || (resumedKey && resumedKey !== draft?.key))
      setState((now) => ({
        ...now,
        kept: now.kept === kept ? draft : now.kept,
        resumedKey: undefined,
      }));
    keep();
    // Another tab may have moved this draft to its own key. Storing the same text wakes nobody.
    addEventListener('storage', keep);
    return () => removeEventListener('storage', keep);
  }, [kept, draft, ownKey]);

  useEffect(() => {
    const askFirst = (event: Event): void => event.preventDefault();
    if (!isKept) addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [isKept]);

  const setDraft: Drafts['setDraft'] = (change) =>
    setState((now) => {
      const next = typeof change === 'function' ? change(now.kept) : change;
      const stamp = { key: now.ownKey, edited_at: Date.now(), study_created_at: study.created_at };
      return { ...now, kept: next && { ...next, ...stamp } };
    });

  function switchTo(other: KeptDraft): void {
    tryStorage(() => sessionStorage.setItem(prefixOf(study.id), other.key));
    setState({ kept: other, ownKey: newKey(study.id), resumedKey: other.key });
  }

  return { draft, setDraft, isKept, others, switchTo };
}

export function OtherDrafts({ others, switchTo }: Drafts): VNode | null {
  if (others.length === 0) return null;
  const buttons = others.map((other) => (
    <button class="button" onClick={() => switchTo(other)}>
      Open the draft{other.edited_at && ` of ${momentText(other.edited_at)}`}
    </button>
  ));
  return (
    <Notice tone="info" actions={buttons}>
      This browser also keeps unsaved text from another tab. Opening it loses nothing here.
    </Notice>
  );
}

export const unsavedNote = ({ isKept }: Drafts): string =>
  `Not saved yet. This browser ${isKept ? 'keeps' : 'cannot keep'} your draft.`;

export function ConfirmDiscard(props: { onConfirm: () => void; onClose: () => void }): VNode {
  return (
    <Confirm
      title="Discard your changes?"
      verb="Discard"
      dangerous
      onConfirm={async () => props.onConfirm()}
      onClose={props.onClose}
    >
      <p>Whatever you have not saved will be gone.</p>
    </Confirm>
  );
}
