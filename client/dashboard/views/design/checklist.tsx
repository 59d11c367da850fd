// What to see to before a study opens. None of it is enforced: a pilot may need none of it.
import type { VNode } from 'preact';
import { listed } from '../../../../analysis/wording.ts';
import type { Readiness } from '../../../../core/study/readiness.ts';
import { linkTo } from '../../address.ts';
import { tryStorage } from '../../api.ts';

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const OWN_NETWORK =
  /^(10\.[\d.]+|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|\[f[c-e].*|.*\.(local|lan|internal)|[^.:]+)$/;

export const isOnThisComputer = (): boolean => LOOPBACK.test(location.hostname);

const previewKey = (study: string): string => `hanoi-lab:previewed:${location.pathname}:${study}`;

export function notePreviewed(study: string): void {
  tryStorage(() => localStorage.setItem(previewKey(study), 'yes'));
}

export function forgetPreviewed(study: string): void {
  tryStorage(() => localStorage.removeItem(previewKey(study)));
}

export interface ChecklistItem {
  isDone: boolean;
  title: string;
  /** Shown while it is not done. */
  advice: string;
  /** The part of the builder that settles it. */
  part?: { id: string; action: string };
}

/** `previews` counts the study's preview sessions. */
export function checklistOf(study: string, readiness: Readiness, previews = 0): ChecklistItem[] {
  const { has_consent, placeholders, is_in_lab } = readiness;
  const reach = isOnThisComputer() ? 'on this computer' : 'on your own network';
  return [
    {
      isDone: has_consent,
      title: 'A consent text',
      advice: 'Nobody is asked to agree. You need none if you take consent on paper.',
      part: { id: 'consent', action: 'Write one' },
    },
    {
      isDone: placeholders.length === 0,
      title: 'Your own codes',
      advice: `Replace ${listed(placeholders)} with what your recruiter gives you.`,
      part: { id: 'recruiter', action: 'Enter them' },
    },
    {
      isDone: is_in_lab || !(isOnThisComputer() || OWN_NETWORK.test(location.hostname)),
      title: 'An address that participants can reach',
      advice: `${location.host} works only ${reach}. To recruit online, put Hanoi Lab on a public server.`,
    },
    {
      isDone: previews > 0 || tryStorage(() => localStorage.getItem(previewKey(study))) !== null,
      title: 'Previewed once',
      advice: 'Play it as a participant would, with Preview.',
    },
  ];
}

interface Props {
  items: readonly ChecklistItem[];
  /** The address of the study's builder. */
  builder: string[];
  onLeave?: () => void;
}

export function Checklist({ items, builder, onLeave }: Props): VNode {
  return (
    <ul class="checklist" aria-label="Checklist">
      {items.map(({ isDone, title, advice, part }) => (
        <li>
          <span class={`badge tone-${isDone ? 'good' : 'warning'}`}>
            {isDone ? 'Done' : 'To do'}
          </span>{' '}
          <div>
            <b>{title}</b>
            {!isDone && (
              <p class="muted small">
                {advice}{' '}
                {part && (
                  <a href={linkTo(builder, { part: part.id })} onClick={onLeave}>
                    {part.action}
                  </a>
                )}
              </p>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
