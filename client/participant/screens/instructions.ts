import type { Texts } from '../../../core/texts/texts.ts';
import { captionedPicture } from '../../plugin/board/board.ts';
import { element } from '../../plugin/element.ts';
import { paragraph, researcherText, type Screen } from './screen.ts';

function builtInInstructions(texts: Texts): Pick<Screen, 'title' | 'body'> {
  const hasKeyboard = matchMedia('(any-pointer: fine)').matches;
  const rules = [
    texts.instructions_one_disk,
    texts.instructions_smaller,
    texts.instructions_pointer,
    ...(hasKeyboard ? [texts.instructions_keyboard] : []),
  ];
  return {
    title: texts.instructions_title,
    body: [
      paragraph(texts.instructions_goal),
      element(
        'div',
        { class: 'example' },
        captionedPicture(texts.instructions_start, { state: 'AAA', pegs: 3, texts }),
        captionedPicture(texts.goal, { state: 'CCC', pegs: 3, texts }),
      ),
      element('ul', {}, ...rules.map((rule) => element('li', {}, rule))),
    ],
  };
}

/** The researcher's text, or the built-in instructions in place of null. */
export function textScreen(html: string | null, texts: Texts): Screen {
  return {
    ...(html === null ? builtInInstructions(texts) : { body: [researcherText(html)] }),
    buttons: [texts.continue],
    layout: 'prose',
  };
}

export function fullscreenScreen(texts: Texts): Screen {
  return {
    title: texts.fullscreen_title,
    body: [paragraph(texts.fullscreen_body)],
    buttons: [texts.fullscreen_enter, texts.fullscreen_skip],
    onSubmit() {
      // A refusal never stands in the way.
      document.documentElement.requestFullscreen().catch(() => {});
      return true;
    },
  };
}
