// A button that names the next move of a shortest solution, and draws it as an arrow.
import { solve } from '../../../core/puzzle/solve.ts';
import { PEGS, topDisk, type Move } from '../../../core/puzzle/state.ts';
import { fill } from '../../../core/texts/fill.ts';
import { en } from '../../../core/texts/variations/hints.ts';
import type { Act } from '../../../core/trial/game.ts';
import { hintsLeft } from '../../../core/trial/help.ts';
import { pegLabel } from '../board/board.ts';
import { addHelpButton } from '../controls.ts';
import { element } from '../element.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import './hints.css';

function arrowOf({ from, to }: Move): HTMLElement {
  const [start, end] = [PEGS.indexOf(from), PEGS.indexOf(to)];
  const arrow = element('div', { class: 'hanoi-hint', 'data-way': start < end ? 'right' : 'left' });
  arrow.style.setProperty('--first', `${Math.min(start, end)}`);
  arrow.style.setProperty('--span', `${Math.abs(start - end)}`);
  return arrow;
}

function offerHints(trial: LiveTrial): void {
  const { settings, game, view, board } = trial;
  const { texts, goal, pegs, points } = settings;
  const label = addHelpButton(trial, 'H', ask);
  let arrow: HTMLElement | undefined;

  /** The same for the same state, so a reload brings back the hint that was given. */
  function nextMove(): Move | undefined {
    const [move] = solve({ start: game.now.state, goal, pegs });
    return move && { from: move.from, to: move.to };
  }

  /** Only where any piece can be tried, and the participant must know which. */
  const pieceOf = ({ from }: Move): Element | undefined =>
    board.pieceElements.get(topDisk(game.now.state, from) ?? 0);

  function say(): void {
    const move = nextMove();
    if (!move) return;
    const names = { from: pegLabel(move.from, texts), to: pegLabel(move.to, texts) };
    const spoken = pieceOf(move)?.getAttribute('aria-label') ?? undefined;
    view.say({ spoken, text: fill(texts.hint_move, names) });
  }

  /** Asking again before the move costs nothing. */
  function ask(act: Act): void {
    if (game.now.hinted) say();
    else if (hintsLeft(game.now, settings) === 0) view.say({ text: texts.hint_none_left });
    else game.log({ type: 'hint', move: nextMove(), ...act });
  }

  function show(): void {
    label.replaceChildren(fill(texts.hint_button, { left: hintsLeft(game.now, settings) }));
    if (points?.per_hint) {
      label.append(' ', element('small', {}, fill(texts.hint_cost, { points: -points.per_hint })));
    }
    arrow?.remove();
    const move = game.now.hinted && !game.now.end && nextMove();
    const hinted = move ? pieceOf(move) : undefined;
    for (const piece of board.pieceElements.values())
      piece.classList.toggle('hanoi-hinted', piece === hinted);
    if (move) board.element.append((arrow = arrowOf(move)));
  }

  game.listen(({ type }) => {
    if (type === 'hint' || type === 'move' || type === 'trial_end') show();
    if (type === 'hint' || (type === 'resume' && game.now.hinted)) say();
  });
  show();
}

export default { texts: en, part: offerHints } satisfies Variation;
