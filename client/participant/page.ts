// The parts of the page that stay while screens come and go.
import type { StudyEntry } from '../../core/api/participant.ts';
import { element, type Child } from '../plugin/element.ts';
import { paragraph, textScreen } from './screens.ts';
import type { Enrolment } from './storage.ts';
import { startTimeline, type Display } from './timeline.ts';

export interface Page {
  study: StudyEntry;
  /** In the top bar: the mark of a preview, and the way to withdraw. */
  tools: HTMLElement;
  /** A line about the connection. It stays hidden during a trial. */
  notice: HTMLElement;
  /** Stops whatever is using the display, and gives it to `screens`. If they fail, the page says so. */
  switchTo(screens: (display: Display) => Promise<void>): void;
}

/** The person at the page. On a lab computer, one follows another without a reload. */
export interface Participant {
  page: Page;
  enrolment: Enrolment;
  /** Aborted when this page is no longer theirs: another tab or the next participant took over. */
  leaving: AbortController;
  /** Only in lab mode. */
  nextParticipant: (() => void) | null;
  /** Only in a study with visits: what the last screen says of the next one. */
  nextVisitNote?: (study: StudyEntry, enrolment: Enrolment) => Child[];
}

export function createPage(study: StudyEntry): Page {
  const { texts } = study;
  const container = element('div');
  const tools = element('div', { class: 'tools' });
  const notice = element('p', { class: 'notice', role: 'status' });
  document.getElementById('not-started')?.remove();
  document.body.append(
    element('header', {}, element('h1', { dir: 'auto' }, study.title)),
    element('main', {}, container),
    // The tools come last for the keyboard and for screen readers, though they are shown first.
    element('footer', {}, notice, tools),
  );
  const takeDisplay = startTimeline(container);

  async function showError(display: Display): Promise<void> {
    const body = [paragraph(texts.error_body)];
    await display.show(textScreen({ title: texts.error_title, body, buttons: [texts.try_again] }));
    location.reload();
  }

  function switchTo(screens: (display: Display) => Promise<void>): void {
    const display = takeDisplay();
    screens(display).catch((error: unknown) => {
      if (display.signal.aborted) return;
      reportError(error);
      if (screens !== showError) switchTo(showError);
    });
  }

  return { study, tools, notice, switchTo };
}
