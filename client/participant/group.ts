// In a lab study with `assign_by`, the examiner says which group a participant is in.
import type { StudyEntry } from '../../core/api/participant.ts';
import { groupIn, type LinkParams } from '../../core/recruiters/link.ts';
import { element } from '../plugin/element.ts';
import { formScreen } from './screens.ts';
import type { Display } from './timeline.ts';

/** The link's parameters, with the group among them. It is asked for unless the link names it. */
export async function withGroup(
  display: Display,
  { groups, texts }: StudyEntry,
  params: LinkParams,
): Promise<LinkParams> {
  if (!groups || groupIn(params, groups) !== null) return params;
  const radios = groups.names.map((value) =>
    element('input', { type: 'radio', name: 'group', value, 'aria-describedby': 'group-mistake' }),
  );
  const mistake = element('p', { class: 'mistake', id: 'group-mistake', role: 'alert' });
  const choices = element(
    'fieldset',
    {},
    element('legend', {}, texts.group_label),
    ...radios.map((radio) => element('label', { class: 'choice' }, radio, radio.value)),
  );
  const chosen = (): string | undefined => radios.find(({ checked }) => checked)?.value;

  function checkChoice(): boolean {
    if (chosen() !== undefined) return true;
    mistake.textContent = texts.answer_required;
    radios[0]?.focus();
    return false;
  }

  const body = [element('div', { class: 'question' }, choices, mistake)];
  await display.show(
    formScreen(
      { title: texts.group_title, body, buttons: [texts.continue], layout: 'prose' },
      checkChoice,
    ),
  );
  return { ...params, [groups.param]: chosen() ?? '' };
}
