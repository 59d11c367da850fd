// Has a study's text checked as it is edited.
import { useEffect, useState } from 'preact/hooks';
import type { StudyFiles } from '../../../../core/study/files.ts';
import type { Mistake } from '../../../../core/study/parse.ts';
import type { Study, StudyProblem } from '../../../../core/study/study.ts';
import type { Entry } from './document.ts';

const TYPING_MS = 200;
const UNCHECKED: Mistake = {
  line: 1,
  column: 1,
  message: 'The text could not be checked. Reload the page: this browser keeps your draft.',
};

export interface Checked {
  source: string;
  /** Without these, no file is looked for. */
  files?: StudyFiles;
}

export interface Check {
  /** From the latest text that had no mistakes. */
  study: Study | null;
  mistakes: Mistake[];
  /** The text that the mistakes are of. */
  checked: string | null;
}

let worker: Worker | undefined;
/** Checks take turns on one worker, because starting another costs more than most checks do. */
let latest: Promise<unknown> = Promise.resolve();

/** A check that is given up while it runs ends the worker, as it may take long. */
function checkNow(wanted: Checked, signal: AbortSignal): Promise<Partial<Check>> {
  return new Promise((resolve) => {
    const own = (worker ??= new Worker(new URL('./check-worker.ts', import.meta.url)));
    function finish(result: Partial<Check>): void {
      signal.onabort = null;
      resolve(result);
    }
    function end(): void {
      own.terminate();
      worker = undefined;
      finish({ mistakes: [UNCHECKED] });
    }
    signal.onabort = own.onerror = end;
    own.onmessage = ({ data }: MessageEvent<Partial<Check>>) => finish(data);
    own.postMessage(wanted);
  });
}

/** Checks the text whenever typing pauses, with the parser that the server uses. */
export function useCheck(source: string, files?: StudyFiles): Check {
  const [result, setResult] = useState<Check>({ study: null, mistakes: [], checked: null });
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    async function check(): Promise<void> {
      const news = !signal.aborted && (await checkNow({ source, files }, signal));
      if (!signal.aborted) setResult((before) => ({ ...before, ...news, checked: source }));
    }
    const isFirst = result.checked === null;
    const timer = setTimeout(() => void (latest = latest.then(check)), isFirst ? 0 : TYPING_MS);
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [source, JSON.stringify(files)]);
  return result;
}

/** The problems that one entry of a block stands for. */
export function useProblemsOf(entry: Entry): { problems: StudyProblem[]; mistakes: Mistake[] } {
  const blocks = [{ name: 'only', problems: [entry] }];
  const { study, mistakes } = useCheck(JSON.stringify({ id: 'entry', title: 'Entry', blocks }));
  return { problems: study?.conditions[0]?.blocks[0]?.problems ?? [], mistakes };
}
