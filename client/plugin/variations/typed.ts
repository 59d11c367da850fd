// Moves typed as commands, on a keyboard or on keys below the board.
import { pegNames, type Move, type Peg } from '../../../core/puzzle/state.ts';
import { fill } from '../../../core/texts/fill.ts';
import { en } from '../../../core/texts/variations/typed.ts';
import type { Act } from '../../../core/trial/game.ts';
import { lockAt } from '../../../core/trial/rules.ts';
import { pegLabel } from '../board/board.ts';
import { controlButton, onPress } from '../controls.ts';
import { element } from '../element.ts';
import { actOf } from '../input.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import './typed.css';

type Labels = ReadonlyMap<Peg, string>;

/** A peg goes by its label, or else by its letter or number. */
function pegCalled(word: string, labels: Labels): Peg | undefined {
  const pegs = [...labels.keys()];
  return (
    pegs.find((peg) => labels.get(peg)?.toUpperCase() === word) ??
    pegs.find((peg, index) => word === peg || word === `${index + 1}`)
  );
}

/** Reads `AC`, `a c`, `13` or `A to C`. */
export function parseCommand(command: string, labels: Labels): Move | null {
  const words =
    command
      .normalize('NFKC')
      .toUpperCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const parts = words.length === 1 ? Array.from(words[0] ?? '') : words;
  // Between two pegs may stand a word for "to", which in Spanish is a peg's name itself.
  const between = words.length === 3 ? (words[1] ?? '') : null;
  const isLinked = between !== null && (between === 'A' || !pegCalled(between, labels));
  if (parts.length !== 2 && !isLinked) return null;
  const [from, to] = [parts[0], parts.at(-1)].map((word = '') => pegCalled(word, labels));
  return from && to && from !== to ? { from, to } : null;
}

function bindCommands(trial: LiveTrial): void {
  const { settings, game, clock, view, board, signal } = trial;
  const { texts } = settings;
  const labels = new Map(pegNames(settings.pegs).map((peg) => [peg, pegLabel(peg, texts)]));
  const separator = [...labels.values()].some(({ length }) => length > 1) ? ' ' : '';
  const help = fill(texts.typed_help, {
    example: [labels.get('A'), labels.get('C')].join(separator),
  });
  const field = element('input', {
    class: 'hanoi-command',
    'aria-label': texts.typed_label,
    'aria-describedby': 'hanoi-briefing',
    // A phone's own keyboard would cover the board.
    inputmode: 'none',
    autocomplete: 'off',
    spellcheck: 'false',
    maxlength: 40,
  });
  let firstKey: Act | null = null;

  /** Typing ahead would get round a lock, so a key is then a try like any other. */
  function onEdit(act: Act): void {
    const lock = lockAt(game.now, act.time_ms);
    if (lock) {
      const peg = pegCalled(field.value.trim().toUpperCase(), labels);
      field.value = '';
      if (peg) game.choose(peg, { ...act, gesture: 'typed' });
      else view.say({ text: texts[`refused_${lock.reason}`], tone: 'bad' });
    }
    firstKey = field.value === '' ? null : (firstKey ?? act);
  }

  function submit(act: Act): void {
    const move = parseCommand(field.value, labels);
    const begun = firstKey ?? act;
    field.value = '';
    firstKey = null;
    if (!move) return view.say({ text: help, tone: 'bad' });
    game.choose(move.from, { ...begun, gesture: 'typed' });
    if (game.now.lifted) game.choose(move.to, { ...act, gesture: 'typed' });
  }

  function key(label: string, edit: (command: string) => string): HTMLButtonElement {
    const button = controlButton(label);
    onPress(button, trial, (act) => {
      field.value = edit(field.value);
      onEdit(act);
    });
    return button;
  }

  const typed = (event: Event): Act => actOf(event, clock, { input: 'keyboard' });
  field.addEventListener('input', (event) => onEdit(typed(event)), { signal });
  field.addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Enter' && !event.repeat && !event.isComposing) submit(typed(event));
    },
    { signal },
  );

  const pegKeys = [...labels.values()].map((label) =>
    key(label, (command) => (command ? command + separator : '') + label),
  );
  const deleteKey = key('⌫', (command) => command.replace(separator ? /\s*\S*$/ : /.$/u, ''));
  deleteKey.setAttribute('aria-label', texts.typed_delete);
  const enterKey = controlButton(texts.typed_enter);
  enterKey.classList.add('hanoi-main');
  onPress(enterKey, trial, submit);
  const keys = [...pegKeys, deleteKey, enterKey];
  for (const each of pegKeys) each.translate = false;
  board.element.after(
    element('div', { class: 'hanoi-controls hanoi-typed', dir: 'ltr' }, field, ...keys),
  );

  view.briefing.help.replaceChildren(help);
  view.say({ text: help });
  board.element.addEventListener('pointerdown', () => view.say({ text: help }), { signal });
  // Whatever hands the keys to the board means the field. So does a press beside it.
  const focusField = (): void => field.focus({ preventScroll: true });
  board.element.addEventListener('focus', focusField, { signal });
  document.addEventListener(
    'keydown',
    ({ target, key: pressed }) => {
      const isAround = target instanceof Node && target.contains(view.element);
      if (isAround && pressed.length === 1) focusField();
    },
    { signal },
  );
  signal.addEventListener('abort', () => (field.disabled = true));
}

export default { texts: en, part: bindCommands } satisfies Variation;
