import type { VNode } from 'preact';
import { boardPicture } from '../../../analysis/charts/boards.ts';
import type { Problem, State } from '../../../core/puzzle/state.ts';

interface Props {
  state: State;
  pegs: number;
  scale?: number;
}

export function BoardPicture({ state, pegs, scale = 0.7 }: Props): VNode {
  const { width, height, shapes } = boardPicture(state, pegs);
  return (
    <svg
      class="board-picture"
      role="img"
      aria-label={`State ${state}`}
      viewBox={`0 0 ${width} ${height}`}
      width={width * scale}
      height={height * scale}
      dangerouslySetInnerHTML={{ __html: shapes }}
    />
  );
}

export function ProblemPicture({ problem, scale }: { problem: Problem; scale?: number }): VNode {
  return (
    <div class="problem-picture">
      <BoardPicture state={problem.start} pegs={problem.pegs} scale={scale} />
      <span aria-hidden="true">→</span>
      <BoardPicture state={problem.goal} pegs={problem.pegs} scale={scale} />
    </div>
  );
}
