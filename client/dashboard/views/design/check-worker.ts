// Checks a study off the page's thread, because generating its problems can take seconds.
import './zod-without-eval.ts';
import { filesAmong } from '../../../../core/study/file/named-files.ts';
import { parseStudy, StudyError } from '../../../../core/study/parse.ts';
import type { Check, Checked } from './use-check.ts';

function check({ source, files }: Checked): Partial<Check> {
  try {
    return { study: parseStudy(source, 'study', files && filesAmong(files)), mistakes: [] };
  } catch (error) {
    if (error instanceof StudyError) return { mistakes: error.mistakes };
    throw error;
  }
}

addEventListener('message', ({ data }: MessageEvent<Checked>) => postMessage(check(data)));
