// A request's state, for a view to show: a read, a job, or something that the researcher asked for.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { AnalysisProgress } from '../../core/api/jobs.ts';
import { messageOf } from '../../core/errors.ts';
import { runJob, send, type JobOptions } from './api.ts';

export const LIVE_MS = 4000;

export interface Fetched<Reply> {
  /** The latest reply. It stays while the next one is on its way, or fails. */
  reply?: Reply;
  error?: string;
  /** Of a job that is still running. */
  progress?: AnalysisProgress;
  reload: () => void;
}

/** Reads from the server, and again every `refreshMs` while the tab is visible. */
export function useReply<Reply>(url: string, refreshMs?: number): Fetched<Reply> {
  const [state, setState] = useState<Omit<Fetched<Reply>, 'reload'>>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let isCurrent = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const schedule = (): void => {
      if (refreshMs === undefined) return;
      timer = setTimeout(() => (document.hidden ? schedule() : void read()), refreshMs);
    };
    const read = async (): Promise<void> => {
      const news = await send<Reply>('GET', url).then(
        (reply) => ({ reply, error: undefined }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      if (!isCurrent) return;
      setState((before) => ({ ...before, ...news }));
      schedule();
    };
    void read();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [url, refreshMs, attempt]);

  return { ...state, reload: () => setAttempt((count) => count + 1) };
}

type Work<Result> = (options: Pick<JobOptions, 'signal' | 'onProgress'>) => Promise<Result>;

/** Awaits some work, and starts it afresh whenever one of `inputs` changes. */
export function useAwaited<Result>(work: Work<Result>, inputs: unknown[]): Fetched<Result> {
  const [state, setState] = useState<Omit<Fetched<Result>, 'reload'>>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const show = (news: typeof state): void => {
      if (!signal.aborted) setState(news);
    };
    show({});
    work({ signal, onProgress: (progress) => show({ progress }) })
      .then((reply) => show({ reply }))
      .catch((error: unknown) => show({ error: messageOf(error) }));
    return () => leaving.abort();
  }, [...inputs, attempt]);

  return { ...state, reload: () => setAttempt((count) => count + 1) };
}

export const useJob = <Result>(url: string): Fetched<Result> =>
  useAwaited((options) => runJob<Result>(url, options), [url]);

interface Action {
  /** Does nothing while earlier work is under way, so a double click acts once. */
  run: (work: () => Promise<unknown>) => void;
  /** Waits for earlier work instead, for a choice of which the last must count. */
  runNext: (work: () => Promise<unknown>) => void;
  busy: boolean;
  error: string | null;
  dismiss: () => void;
}

/** Sent on `window`. Once the researcher has gone on to something else, a failure is old news. */
const ACTION_BEGUN = 'hanoi-lab:action-begun';

/** Keeps track of something that the researcher asked for, which takes time and may fail. */
export function useAction(): Action {
  const [waiting, setWaiting] = useState(0);
  const [error, setError] = useState<string | null>(null);
  const latest = useRef<Promise<unknown>>(Promise.resolve());
  const dismiss = (): void => setError(null);

  useEffect(() => {
    addEventListener(ACTION_BEGUN, dismiss);
    return () => removeEventListener(ACTION_BEGUN, dismiss);
  }, []);

  const runNext: Action['runNext'] = (work) => {
    dispatchEvent(new Event(ACTION_BEGUN));
    setWaiting((count) => count + 1);
    latest.current = latest.current
      .then(work)
      .then(dismiss, (failure: unknown) => setError(messageOf(failure)))
      .finally(() => setWaiting((count) => count - 1));
  };
  const busy = waiting > 0;
  return { run: (work) => (busy ? undefined : runNext(work)), runNext, busy, error, dismiss };
}
