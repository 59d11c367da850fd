// The row of figures above the board: planning time, time left, moves and the minimum.
import { deadlineOf } from '../../core/trial/rules.ts';
import { fill } from '../../core/texts/fill.ts';
import { minutesAndSeconds } from './clock.ts';
import { element } from './element.ts';
import type { Settings } from './settings.ts';

export interface Meters {
  element: HTMLElement;
  showTime(time_ms: number): void;
  showMoves(moves: number): void;
}

interface Meter {
  element: HTMLElement;
  show(label: string, value: string | number): void;
}

export const WARNING_MS = 10_000;

function createMeter(): Meter {
  const [name, figure] = [element('dt'), element('dd')];
  return {
    element: element('div', { class: 'hanoi-meter' }, name, figure),
    show(label, value) {
      if (name.textContent !== label) name.textContent = label;
      if (figure.textContent !== `${value}`) figure.textContent = `${value}`;
    },
  };
}

export function createMeters(settings: Settings): Meters {
  const { texts, move_limit: limit } = settings;
  const planningMs = settings.planning_s * 1000;
  const deadline = deadlineOf(settings);
  const showsCountdown = settings.show_countdown && deadline < Infinity;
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
    showTime(time_ms) {
      const planning = time_ms < planningMs;
      if (planning) time.show(texts.planning_left, minutesAndSeconds(planningMs - time_ms));
      else if (showsCountdown) time.show(texts.time_left, minutesAndSeconds(deadline - time_ms));
      time.element.classList.toggle('hanoi-spent', !planning && !showsCountdown);
      time.element.classList.toggle('hanoi-low', !planning && deadline - time_ms <= WARNING_MS);
    },
    showMoves(moves) {
      count.show(texts.moves, limit ? fill(texts.moves_of_limit, { moves, limit }) : moves);
    },
  };
}
