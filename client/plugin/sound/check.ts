// Before the first trial with sound: count some beeps, and then learn the task.
import { controlButton } from '../controls.ts';
import { element, type Child } from '../element.ts';
import type { Settings } from '../settings.ts';
import { BEEPS, playBeep, wakeAudio, type Beep } from './audio.ts';
import './check.css';

const ANSWERS = [0, 1, 2, 3, 4, 5, 6];
const [FEWEST_BEEPS, MOST_BEEPS] = [2, 5];
const BEEP_EVERY_S = 0.4;
const LEAD_S = 0.3;
const TRIES_BEFORE_SKIP = 3;
/** So that the second half of a double tap presses nothing on the next screen. */
const SETTLE_MS = 400;

function button(label: string, action: () => void, isMain = false): HTMLElement {
  const made = controlButton(label);
  made.classList.toggle('hanoi-main', isMain);
  made.addEventListener('click', action);
  return made;
}

const row = (...buttons: Child[]): HTMLElement =>
  element('div', { class: 'hanoi-controls' }, ...buttons);

function play(beep: Beep, count = 1): void {
  const audio = wakeAudio();
  for (let index = 0; index < count; index++) {
    playBeep(audio, beep, audio.currentTime + LEAD_S + index * BEEP_EVERY_S);
  }
}

function show(display: HTMLElement, title: string, text: string, ...rest: Child[]): HTMLElement {
  const screen = element(
    'section',
    { class: 'hanoi-sound-check', tabindex: -1 },
    element('h2', {}, title),
    element('p', {}, text),
    ...rest,
  );
  display.replaceChildren(screen);
  screen.focus({ preventScroll: true });
  return screen;
}

/** Resolves with whether the beeps were heard. Someone who cannot hear them may go on in the end. */
export function checkSound(display: HTMLElement, { texts }: Settings): Promise<boolean> {
  return new Promise((resolve) => {
    function offer(failures: number): void {
      show(
        display,
        texts.sound_title,
        failures === 0 ? texts.sound_body : texts.sound_wrong,
        row(
          button(texts.sound_play, () => ask(failures), true),
          failures >= TRIES_BEFORE_SKIP && button(texts.sound_skip, () => resolve(false)),
        ),
      );
    }

    function ask(failures: number): void {
      const count = FEWEST_BEEPS + Math.floor(Math.random() * (MOST_BEEPS - FEWEST_BEEPS + 1));
      play({ ...BEEPS.beat, length_s: BEEPS.low.length_s }, count);
      const answers = row(
        ...ANSWERS.map((answer) =>
          button(`${answer}`, () => (answer === count ? resolve(true) : offer(failures + 1))),
        ),
      );
      answers.classList.add('hanoi-spent');
      show(display, texts.sound_title, texts.sound_question, answers);
      // The wait is the same for any count, so that it gives nothing away.
      const wait_ms = (LEAD_S + MOST_BEEPS * BEEP_EVERY_S) * 1000;
      setTimeout(() => answers.classList.remove('hanoi-spent'), wait_ms);
    }

    offer(0);
  });
}

/** Never resolves if the display is taken meanwhile. */
export function explainTask(display: HTMLElement, { texts, secondary }: Settings): Promise<void> {
  const task = secondary?.task ?? 'metronome';
  return new Promise((resolve) => {
    function start(): void {
      wakeAudio();
      screen.classList.add('hanoi-spent');
      setTimeout(() => screen.isConnected && resolve(), SETTLE_MS);
    }

    const screen = show(
      display,
      texts[`${task}_title`],
      texts[`${task}_instructions`],
      task === 'tones' &&
        row(
          button(texts.tones_play_low, () => play(BEEPS.low)),
          button(texts.tones_play_high, () => play(BEEPS.high)),
        ),
      row(button(texts.sound_start, start, true)),
    );
  });
}
