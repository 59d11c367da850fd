// The page inside the dashboard's builder. It plays the plan that the dashboard sends it, with the
// steps of a real session, and keeps the log in memory.
import type { PreviewReply } from '../../core/api/studies.ts';
import type { SessionEvent } from '../../core/events.ts';
import { messageOf } from '../../core/errors.ts';
import { element } from '../plugin/element.ts';
import { consentScreen } from './entry.ts';
import { paragraph, textScreen } from './screens.ts';
import { hasStepsLeft, loadSteps, procedureTimeline } from './steps/steps.ts';
import { saveDraft } from './storage.ts';
import { startTimeline, type Display } from './timeline.ts';

async function play(display: Display, { plan, consent_html }: PreviewReply): Promise<void> {
  const events: SessionEvent[] = [];
  saveDraft(plan.session, null);
  await loadSteps(plan);
  if (consent_html !== null) await display.show(consentScreen(plan.content.texts, consent_html));
  if (!hasStepsLeft(plan, events)) return;
  await display.show(
    procedureTimeline({
      plan,
      running: undefined,
      events: () => events,
      record: (event) => void events.push({ ...event, seq: events.length + 1 } as SessionEvent),
    }),
  );
}

async function showPreview(preview: PreviewReply): Promise<void> {
  const { title, language, direction } = preview;
  Object.assign(document.documentElement, { lang: language, dir: direction });
  const container = element('div');
  document.body.append(
    element('header', { 'aria-label': 'Preview' }, element('h1', { dir: 'auto' }, title)),
    element('main', { 'aria-label': 'Preview' }, container),
  );
  const display = startTimeline(container)();
  // These words are for the researcher, so they are in the dashboard's language.
  const last = await play(display, preview).then(
    () => ({ title: 'End of the preview', body: [] }),
    (error: unknown) => ({ title: 'The preview failed', body: [paragraph(messageOf(error))] }),
  );
  await display.show(textScreen(last));
}

export function awaitPreview(): void {
  // Browser extensions post messages too.
  addEventListener('message', ({ source, origin, data }: MessageEvent<PreviewReply | null>) => {
    if (source === parent && origin === location.origin && data?.plan) void showPreview(data);
  });
  if (parent !== window) parent.postMessage('ready', location.origin);
}
