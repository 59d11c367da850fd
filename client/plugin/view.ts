// Everything on screen during a trial: figures, goal, board, message, prompt and give-up button.
import type { State } from '../../core/puzzle/state.ts';
import { fill } from '../../core/texts/fill.ts';
import { captionedPicture, createBoard, describeState, type Board } from './board/board.ts';
import { minutesAndSeconds } from './clock.ts';
import { element } from './element.ts';
import type { Settings } from './settings.ts';
import './view.css';

export interface Message {
  headline?: string;
  text?: string;
  /** Only for screen readers: what the others can see on the board. */
  spoken?: string;
  tone?: 'good' | 'bad';
}

export interface View {
  element: HTMLElement;
  board: Board;
  meters: Meters;
  /** Holds the pictures of the goal and any subgoal. */
  goals: HTMLElement;
  message: HTMLElement;
  /** What a screen reader says with the board. */
  briefing: Record<'goal' | 'help', HTMLElement>;
  giveUpButton: HTMLButtonElement | null;
  say(message: Message): void;
  /** Tells screen readers something, and leaves the message on screen alone. */
  announce(text: string): void;
}

interface Meters {
  element: HTMLElement;
  showTime(time_ms: number, deadline_ms: number): void;
  showMoves(moves: number): void;
}

interface Meter {
  element: HTMLElement;
  show(label: string, value: string | number): void;
}

/** The countdown turns red, and is read out, when this much time is left. */
export const WARNING_MS = 10_000;

export function createMeter(): Meter {
  const [name, figure] = [element('dt'), element('dd', { translate: 'no' })];
  // What is on screen may be a translator's, so it is not what the next text is compared with.
  let shown: { label?: string; value?: string | number } = {};
  return {
    element: element('div', { class: 'hanoi-meter' }, name, figure),
    show(label, value) {
      if (label !== shown.label) name.textContent = label;
      if (value !== shown.value) figure.textContent = `${value}`;
      shown = { label, value };
    },
  };
}

/** The row of figures above the board: planning time, time left, moves and the minimum. */
function createMeters(settings: Settings): Meters {
  const { texts, move_limit: limit } = settings;
  const planningMs = settings.planning_s * 1000;
  const showsCountdown = settings.show_countdown && settings.time_limit_s !== null;
  const [time, count, minimum] = [createMeter(), createMeter(), createMeter()];
  minimum.show(texts.minimum, settings.optimal_moves);

  return {
    element: element(
      'dl',
      { class: 'hanoi-meters' },
      (showsCountdown || planningMs > 0) && time.element,
      settings.show_move_count && count.element,
      settings.show_minimum && minimum.element,
    ),
    showTime(time_ms, deadline_ms) {
      const left_ms = deadline_ms - time_ms;
      const planning = time_ms < planningMs;
      if (planning) time.show(texts.planning_left, minutesAndSeconds(planningMs - time_ms));
      else if (showsCountdown) time.show(texts.time_left, minutesAndSeconds(left_ms));
      time.element.classList.toggle('hanoi-spent', !planning && !showsCountdown);
      time.element.classList.toggle('hanoi-low', !planning && left_ms <= WARNING_MS);
    },
    showMoves(moves) {
      count.show(texts.moves, limit ? fill(texts.moves_of_limit, { moves, limit }) : moves);
    },
  };
}

/** As in jsPsych's own plugins, a prompt is the experimenter's HTML. */
function promptElement(html: string): HTMLElement {
  return Object.assign(element('div', { class: 'hanoi-prompt' }), { innerHTML: html });
}

export function createView(settings: Settings, state: State): View {
  const { pegs, texts, goal, subgoal, prompt, appearance } = settings;
  const board = createBoard({
    state,
    pegs,
    kind: settings.input === 'typed' ? 'replay' : 'live',
    texts,
    appearance,
  });
  const meters = createMeters(settings);
  const message = element('p', { class: 'hanoi-message', role: 'status' });
  const announcement = element('p', { class: 'hanoi-spoken', role: 'status' });
  const giveUpButton = settings.allow_give_up
    ? element('button', { class: 'hanoi-give-up', type: 'button' }, texts.give_up)
    : null;

  // A screen reader starts on the board, so the goal is read out with it.
  const briefing = {
    goal: element('span', {}, `${texts.goal}. ${describeState(goal, pegs, texts, appearance)}`),
    help: element('span', {}, texts.keyboard_help),
  };
  board.element.setAttribute('aria-describedby', 'hanoi-briefing');
  board.element.tabIndex = -1;

  const goals = element(
    'div',
    { class: 'hanoi-goals' },
    subgoal !== null &&
      captionedPicture(texts.subgoal, { state: subgoal, pegs, texts, appearance }),
    captionedPicture(texts.goal, { state: goal, pegs, texts, appearance }),
  );
  const root = element(
    'div',
    { class: 'hanoi-trial', 'data-appearance': appearance },
    meters.element,
    goals,
    board.element,
    message,
    prompt ? promptElement(prompt) : null,
    giveUpButton,
    announcement,
    element('p', { id: 'hanoi-briefing', hidden: true }, briefing.goal, ' ', briefing.help),
  );
  root.style.setProperty('--pegs', `${pegs}`);
  root.style.setProperty('--disks', `${state.length}`);

  return {
    element: root,
    board,
    meters,
    goals,
    message,
    briefing,
    giveUpButton,
    say({ headline = '', text = '', spoken = '', tone }) {
      message.dataset.tone = tone ?? 'plain';
      message.replaceChildren(
        element('span', { class: 'hanoi-spoken' }, `${spoken} `),
        ...(headline ? [element('strong', {}, `${headline} `)] : []),
        element('span', {}, text),
      );
    },
    announce: (text) => announcement.replaceChildren(text),
  };
}
