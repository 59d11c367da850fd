// Messages, and what shows while a reply is awaited or has failed.
import type { ComponentChildren, VNode } from 'preact';
import type { AnalysisProgress } from '../../../core/api/jobs.ts';
import { useAwaited, type Fetched } from '../use-request.ts';

export type Tone = 'info' | 'good' | 'warning' | 'danger' | 'simulated';

interface NoticeProps {
  tone: Tone;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone, actions, children }: NoticeProps): VNode {
  return (
    <div class={`notice tone-${tone}`} role={tone === 'danger' ? 'alert' : 'status'}>
      <div>{children}</div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function Failure({ error }: { error: string | null | undefined }): VNode | null {
  return error ? <Notice tone="danger">{error}</Notice> : null;
}

interface LoadedProps<Reply> {
  from: Fetched<Reply>;
  waiting?: VNode;
  children: (reply: Reply) => ComponentChildren;
}

const LOADING = (
  <div class="empty loading muted" role="status">
    Loading…
  </div>
);

/** Shows a reply, or that it is awaited, or why it failed. */
export function Loaded<Reply>({ from, waiting = LOADING, children }: LoadedProps<Reply>): VNode {
  const { reply, error, reload } = from;
  const retry = (
    <button class="button" onClick={reload}>
      Try again
    </button>
  );
  return (
    <>
      {error && (
        <Notice tone="danger" actions={retry}>
          {error} {reply !== undefined && 'What you see may be out of date.'}
        </Notice>
      )}
      {reply === undefined ? !error && waiting : children(reply)}
    </>
  );
}

const NOT_LOADED = 'This part of the dashboard could not be loaded. Any draft is kept.';

/** A view whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<(props: Props) => VNode>,
): (props: Props) => VNode {
  let View: ((props: Props) => VNode) | undefined;
  return function OnDemand(props) {
    const { error } = useAwaited(async () => (View ??= await load()), []);
    if (View) return <View {...props} />;
    // Only a reload helps: browsers remember a failed import, and an upgrade renames the files.
    const failed = { error: error && NOT_LOADED, reload: () => location.reload() };
    return <Loaded from={failed}>{() => null}</Loaded>;
  };
}

export function Progress({ progress }: { progress?: AnalysisProgress | null }): VNode {
  const { stage = 'Starting', done = 0, total = null } = progress ?? {};
  return (
    <div class="card empty loading">
      <p role="status">{stage}…</p>
      {total ? (
        <progress aria-label={stage} value={done} max={total} />
      ) : (
        <progress aria-label={stage} />
      )}
    </div>
  );
}
