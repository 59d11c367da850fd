// A jsPsych plugin for screens that are more than text. html-button-response takes a string, so its
// content can have no listeners, and it ends on any click. This one takes elements, and can refuse.
import { ParameterType, type JsPsych, type JsPsychPlugin } from 'jspsych';
import { element } from '../plugin/element.ts';

const info = {
  name: 'hanoi-form',
  version: '1.0.0',
  parameters: {
    /** Returns the element to show. It is a function because jsPsych copies any other value. */
    content: { type: ParameterType.FUNCTION, default: undefined },
    /** The buttons' labels. The first submits, as does Enter in an input. */
    choices: { type: ParameterType.STRING, default: undefined, array: true },
    /** Returns a button's HTML, as in html-button-response. */
    button_html: { type: ParameterType.FUNCTION, default: undefined },
    /** Called on submitting. False keeps the form on screen. */
    on_submit: { type: ParameterType.FUNCTION, default: () => true },
  },
  data: {
    /** The index of the button that ended the form. */
    response: { type: ParameterType.INT },
    /** Milliseconds from the form's appearance to its end. */
    rt: { type: ParameterType.INT },
  },
} as const;

interface FormParameters {
  content: () => HTMLElement;
  choices: string[];
  button_html: (label: string, index: number) => string;
  on_submit: () => boolean;
}

export default class FormPlugin implements JsPsychPlugin<typeof info> {
  static readonly info = info;

  private readonly jsPsych: JsPsych;

  constructor(jsPsych: JsPsych) {
    this.jsPsych = jsPsych;
  }

  trial(display: HTMLElement, trial: object): void {
    const { content, choices, button_html, on_submit } = trial as FormParameters;
    const shownAt = performance.now();
    const choose = (response: number): void => {
      if (response === 0 && !on_submit()) return;
      this.jsPsych.finishTrial({ response, rt: Math.round(performance.now() - shownAt) });
    };

    const form = element('div', {}, content());
    form.addEventListener('keydown', ({ key, target, isComposing }) => {
      if (key === 'Enter' && target instanceof HTMLInputElement && !isComposing) choose(0);
    });
    const buttons = element('div', { class: 'jspsych-btn-group-flex' });
    buttons.innerHTML = choices.map(button_html).join('');
    for (const [index, button] of [...buttons.children].entries()) {
      button.addEventListener('click', () => choose(index));
    }
    display.append(form, buttons);
  }
}
