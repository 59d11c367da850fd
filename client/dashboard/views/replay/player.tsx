import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { isTimed } from '../../../../analysis/charts/trial-charts.ts';
import { duration, counted } from '../../../../analysis/wording.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import type { MoveRow } from '../../../../analysis/tables/moves.ts';
import { setQuery } from '../../address.ts';
import { Card } from '../../components/card.tsx';
import { Select } from '../../components/fields.tsx';
import { BoardPicture } from '../../components/pictures.tsx';
import { Board } from './board.tsx';
import { Controls } from './controls.tsx';
import { heldAt, timelineOf } from './timeline.ts';
import { DistanceFigure, LatencyFigure, PathFigure } from './trial-charts.tsx';
import { usePlayback } from './use-playback.ts';

/** Browsers limit how often an address may change. */
const ADDRESS_DELAY_MS = 300;
const EVEN = 0;
const SPEEDS = [
  { value: 1, label: 'Real time' },
  { value: 3, label: '3 × as fast' },
  { value: 10, label: '10 × as fast' },
  { value: EVEN, label: 'Even steps' },
];

function moveInWords(move: MoveRow): string {
  const what = `${move.disk === null ? 'No disk' : `Disk ${move.disk}`} from ${move.from} to ${move.to}`;
  const verdict = move.counterintuitive ? 'closer, counterintuitive' : (move.progress ?? 'illegal');
  return `${what}: ${verdict}.`;
}

export function Player({ trial, firstStep }: { trial: ScoredTrial; firstStep: number }): VNode {
  const { row, moves } = trial;
  const timed = isTimed(moves);
  const [speed, setSpeed] = useState(timed ? 1 : EVEN);
  const pace = speed === EVEN ? 'even' : 'recorded';
  const timeline = useMemo(() => timelineOf(trial, pace), [trial, pace]);
  const playback = usePlayback(timeline, speed || 1, firstStep);
  const { step, time, playing } = playback;
  const move = moves[step - 1];
  const clock = pace === 'recorded' ? time : (move?.time_ms ?? null);

  useEffect(() => {
    if (playing) return undefined;
    const here = location.hash;
    const remember = (): void => {
      if (location.hash === here) setQuery({ move: step || null });
    };
    const timer = setTimeout(remember, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [step, playing]);

  const goal = (
    <>
      <span class="muted small">Goal</span>
      <BoardPicture state={row.goal} pegs={row.pegs} scale={0.8} />
    </>
  );
  const progress = `Move ${step} of ${moves.length}${clock === null ? '' : ` · ${duration(clock)}`}`;
  return (
    <div class="columns">
      <Card title="Replay" note={progress} actions={goal}>
        <Board problem={row} move={move} lifted={playing ? heldAt(timeline, time) : null} />
        <p class="narration" aria-live={playing ? 'off' : 'polite'}>
          {move ? moveInWords(move) : 'The start.'}{' '}
          <span class="muted">
            {counted(move?.distance_after ?? row.optimal_moves, 'move')} from the goal.
          </span>
        </p>
        <Controls playback={playback} steps={moves.length}>
          <Select
            label="Speed"
            choices={timed ? SPEEDS : SPEEDS.slice(-1)}
            value={speed}
            onChange={setSpeed}
          />
        </Controls>
      </Card>
      <DistanceFigure trial={trial} step={step} />
      <PathFigure trial={trial} step={step} />
      <LatencyFigure trial={trial} step={step} />
    </div>
  );
}
