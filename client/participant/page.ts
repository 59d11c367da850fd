// The parts of the page that stay while screens come and go.
import type { StudyEntry } from '../../core/api/participant.ts';
import { element } from '../plugin/element.ts';
import { createStage, type Stage } from './stage.ts';

export interface Page {
  doorway: StudyEntry;
  stage: Stage;
  /** In the top bar: the mark of a preview, and the way to withdraw. */
  tools: HTMLElement;
  /** A line about the connection. It stays hidden during a trial. */
  notice: HTMLElement;
}

export function createPage(doorway: StudyEntry): Page {
  const stage = createStage();
  const tools = element('div', { class: 'tools' });
  const notice = element('p', { class: 'notice', role: 'status' });
  document.body.append(
    element('header', {}, element('h1', { dir: 'auto' }, doorway.title)),
    stage.element,
    // The tools come last for the keyboard and for screen readers, though they are shown first.
    element('footer', {}, notice, tools),
  );
  return { doorway, stage, tools, notice };
}
