// Steps that are only read: the study's instructions, a block's, and the debrief.
import type { SessionPlan } from '../../../core/api/participant.ts';
import type { TextStep } from '../../../core/procedure/reading.ts';
import { inWordsOf, type AppearanceName } from '../../../core/study/appearances.ts';
import type { Texts } from '../../../core/texts/texts.ts';
import type { VariationTexts } from '../../../core/texts/variations.ts';
import { captionedPicture } from '../../plugin/board/board.ts';
import { element } from '../../plugin/element.ts';
import { formScreen, paragraph, researcherText, textScreen, type Screen } from '../screens.ts';
import type { Timeline, TimelineNode } from '../timeline.ts';
import type { StepContext } from './steps.ts';

/** A session has the words for typing only if some of its trials are typed. */
function waysToPlay({ trials }: SessionPlan, texts: Texts & Partial<VariationTexts>): string[] {
  const isDirect = trials.some(({ input }) => input !== 'typed');
  const hasKeyboard = matchMedia('(any-pointer: fine)').matches;
  return [
    isDirect && texts.instructions_pointer,
    isDirect && hasKeyboard && texts.instructions_keyboard,
    texts.typed_instructions ?? false,
  ].filter((way) => typeof way === 'string');
}

function builtInInstructions(
  plan: SessionPlan,
  appearance?: AppearanceName,
): Pick<Screen, 'title' | 'body'> {
  const texts = inWordsOf(appearance, plan.content.texts);
  const rules = [
    texts.instructions_one_disk,
    texts.instructions_smaller,
    ...waysToPlay(plan, texts),
  ];
  return {
    title: texts.instructions_title,
    body: [
      paragraph(texts.instructions_goal),
      element(
        'div',
        { class: 'example' },
        captionedPicture(texts.instructions_start, { state: 'AAA', pegs: 3, texts, appearance }),
        captionedPicture(texts.goal, { state: 'CCC', pegs: 3, texts, appearance }),
      ),
      element('ul', {}, ...rules.map((rule) => element('li', {}, rule))),
    ],
  };
}

/** The researcher's text, or the built-in instructions in place of null. */
export function readingScreen(
  html: string | null,
  plan: SessionPlan,
  appearance = plan.trials[0]?.appearance,
): TimelineNode {
  const buttons = [plan.content.texts.continue];
  if (html !== null) return textScreen({ body: [researcherText(html)], buttons, layout: 'prose' });
  // The pictures must stay elements: the page's security policy forbids styles within HTML.
  return formScreen({ ...builtInInstructions(plan, appearance), buttons, layout: 'prose' });
}

export function textTimeline(
  { id, html, appearance }: TextStep,
  { plan, record }: StepContext,
): Timeline {
  const screen = readingScreen(html, plan, appearance);
  return [{ ...screen, on_finish: () => record({ type: 'screen_done', screen: id }) }];
}
