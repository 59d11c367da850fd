// How statuses, flags and dates are shown.
import type { VNode } from 'preact';
import { QUALITY_FLAGS } from '../../../analysis/scoring/flags.ts';
import { words } from '../../../analysis/wording.ts';
import type { StudyStatus } from '../../../core/study/study.ts';
import type { Outcome } from '../../../core/trial-log.ts';
import type { Stage } from '../../../core/api/sessions.ts';
import type { Tone } from './notices.tsx';

type Name = StudyStatus | Stage | Outcome | 'optimal' | 'excluded' | 'uploaded_log';

const TONES: Partial<Record<Name, Tone>> = {
  open: 'good',
  paused: 'warning',
  playing: 'info',
  finished: 'good',
  solved: 'info',
  optimal: 'good',
  excluded: 'danger',
};

export function Badge({ name }: { name: Name }): VNode {
  return <span class={`badge tone-${TONES[name] ?? 'plain'}`}>{words(name)}</span>;
}

const FLAG_MEANINGS: Record<string, { meaning: string } | undefined> = {
  ...QUALITY_FLAGS,
  automated: { meaning: 'The browser said that a program controls it.' },
  timed_out_too_soon: {
    meaning:
      "The time limits that ran out add up to more than the session lasted on the server's clock.",
  },
  failed_attention: { meaning: 'An attention check did not get the expected answer.' },
  answer_out_of_range: {
    meaning: 'The browser sent an answer that its question does not allow. It counts as none.',
  },
};

export const flagLabel = (flag: string): string => (flag === 'hidden' ? 'Tab hidden' : words(flag));
export const flagMeaning = (flag: string): string => FLAG_MEANINGS[flag]?.meaning ?? '';

/** `flags` has spaces between them. */
export function Flags({ flags }: { flags: string | null }): VNode {
  return (
    <span class="flags">
      {(flags?.split(' ') ?? []).filter(Boolean).map((flag) => (
        <span class="badge tone-warning" title={flagMeaning(flag)}>
          {flagLabel(flag)}
        </span>
      ))}
    </span>
  );
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** In the researcher's own time zone and manner. */
export const momentText = (ms: number): string => MOMENT.format(ms);
