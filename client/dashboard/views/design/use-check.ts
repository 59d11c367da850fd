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

/** Kept for the next check. One that is busy is ended when its text changes, as it may take long. */
let idle: Worker | undefined;

/** Checks the text whenever typing pauses, with the parser that the server uses. */
export function useCheck(source: string, files?: StudyFiles): Check {
  const [result, setResult] = useState<Check>({ study: null, mistakes: [], checked: null });
  useEffect(() => {
    let worker: Worker | undefined;
    const show = (news: Partial<Check>): void =>
      setResult((before) => ({ ...before, ...news, checked: source }));

    function check(): void {
      const own = (worker = idle ?? new Worker(new URL('./check-worker.ts', import.meta.url)));
      idle = undefined;
      own.onerror = () => show({ mistakes: [UNCHECKED] });
      own.onmessage = ({ data }: MessageEvent<Partial<Check>>) => {
        idle?.terminate();
        [idle, worker] = [own, undefined];
        show(data);
      };
      own.postMessage({ source, files } satisfies Checked);
    }

    const isFirst = result.checked === null;
    const timer = setTimeout(check, isFirst ? 0 : TYPING_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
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
