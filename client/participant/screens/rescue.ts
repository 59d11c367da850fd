import type { SessionEvent } from '../../../core/events.ts';
import type { RescueFile } from '../../../core/api/participant.ts';
import type { Texts } from '../../../core/texts/texts.ts';
import { element, type Child } from '../../plugin/element.ts';
import type { Ticket } from '../storage/tickets.ts';
import { actionButton, paragraph } from './screen.ts';

function download(file: RescueFile): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: 'application/json' }));
  element('a', { href, download: `${file.study}-${file.session}.rescue.json` }).click();
}

/** Offers the events as a file that the researcher can import. Nothing if there are none. */
export function rescueOffer(
  study: string,
  { session, request }: Ticket,
  events: readonly SessionEvent[],
  texts: Texts,
): Child[] {
  if (session === undefined || events.length === 0) return [];
  const header = { format: 'hanoi-lab-rescue', version: 1, study, session } as const;
  return [
    paragraph(texts.rescue_body),
    actionButton(texts.rescue_download, () =>
      download({ ...header, key: request.key, events: [...events] }),
    ),
  ];
}
