// One trial played back on the board, with its controls.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isTimed } from '../../../../analysis/charts/trial-charts.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';
import type { MoveRow } from '../../../../analysis/tables/moves.ts';
import { counted, duration, percent } from '../../../../analysis/wording.ts';
import type { Problem, Violation } from '../../../../core/puzzle/state.ts';
import {
  APPEARANCE_NAMES,
  inWordsOf,
  type AppearanceName,
} from '../../../../core/study/appearances.ts';
import { enBoard } from '../../../../core/texts/en-board.ts';
import '../../../plugin/all-variations.ts';
import { createBoard, type Board, type BoardOptions } from '../../../plugin/board/board.ts';
import { variationsOf } from '../../../plugin/variation.ts';
import { setQuery } from '../../address.ts';
import { Card } from '../../components/layout.tsx';
import { Select } from '../../components/fields.tsx';
import { BoardPicture } from '../../components/pictures.tsx';
import { leadUpTo, notesAt } from './beside-board.ts';
import { liftedAt, timelineOf, usePlayback, type Playback, type TimedMove } from './playback.ts';
import { Ribbon, type Planned } from './ribbon.tsx';
import { DistanceFigure, LatencyFigure, PathFigure } from './trial-charts.tsx';

interface BoardProps {
  problem: Problem;
  /** The latest move, if there has been one. */
  move: MoveRow | undefined;
  lifted: TimedMove | null;
  appearance: AppearanceName;
}

function appearanceOf(row: Record<string, unknown>): AppearanceName {
  return APPEARANCE_NAMES.find((name) => name === row.appearance) ?? 'disks';
}

function boardInEnglish(options: BoardOptions): Board {
  const { appearance } = options;
  const texts = { ...enBoard, ...variationsOf({ appearance })[0]?.texts };
  return createBoard({ ...options, texts: inWordsOf(appearance, texts) });
}

function IsomorphGoal({ problem, appearance }: Pick<BoardProps, 'problem' | 'appearance'>): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const { goal: state, pegs } = problem;
  useLayoutEffect(() => {
    const picture = boardInEnglish({ state, pegs, kind: 'picture', appearance });
    frame.current?.replaceChildren(picture.element);
  }, [state, pegs, appearance]);
  return <div class="replay-goal" ref={frame} />;
}

/** The participant's own board. */
function ReplayBoard({ problem: { start, pegs }, move, lifted, appearance }: BoardProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const state = move?.state_after ?? start;
  const board = useMemo(
    () => boardInEnglish({ state, pegs, kind: 'replay', appearance }),
    [start, pegs, appearance],
  );

  useLayoutEffect(() => frame.current?.replaceChildren(board.element), [board]);
  useLayoutEffect(
    () => board.show(state, { lifted: lifted?.from, namedDisk: lifted?.disk }),
    [board, state, lifted],
  );
  useLayoutEffect(() => {
    if (move?.legal === false) board.refuse(move.to);
  }, [board, move]);

  return <div class="replay-board" ref={frame} />;
}

const ICONS = {
  first: 'M2 2h2v10H2zM12 2v10L4.5 7z',
  back: 'M10 2v10L3 7z',
  play: 'M3 1v12l10-6z',
  pause: 'M3 2h3v10H3zM8 2h3v10H8z',
  forward: 'M4 2v10l7-5z',
  last: 'M10 2h2v10h-2zM2 2v10l7.5-5z',
};

function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg width="14" height="14" fill="currentColor" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ControlsProps {
  playback: Playback;
  moveCount: number;
  /** Under the timeline. */
  ribbon: VNode | undefined;
  /** Further controls, at the end of the row. */
  children: VNode;
}

function Controls({ playback, moveCount, ribbon, children }: ControlsProps): VNode {
  const { played, playing, seek, toggle } = playback;
  const jump = (label: string, icon: keyof typeof ICONS, to: number): VNode => (
    <button class="button" aria-label={label} title={label} onClick={() => seek(to)}>
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="stack tight">
      <input
        type="range"
        aria-label="Move"
        aria-valuetext={`Move ${played} of ${moveCount}`}
        min={0}
        max={moveCount}
        value={played}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
      {ribbon}
      <div class="row spread">
        <div class="row">
          <button class="button primary play" onClick={toggle}>
            <Icon name={playing ? 'pause' : 'play'} />
            {playing ? 'Pause' : 'Play'}
          </button>
          {jump('To the start', 'first', 0)}
          {jump('Previous move', 'back', played - 1)}
          {jump('Next move', 'forward', played + 1)}
          {jump('To the end', 'last', moveCount)}
        </div>
        {children}
      </div>
    </div>
  );
}

/** Browsers limit how often an address may change. */
const ADDRESS_DELAY_MS = 300;
const EVEN = 0;
const SPEEDS = [
  { value: 1, label: 'Real time' },
  { value: 3, label: '3 × as fast' },
  { value: 10, label: '10 × as fast' },
  { value: EVEN, label: 'Even steps' },
];

const RULES_BROKEN: Record<Violation, string> = {
  empty_peg: 'nothing was there',
  covered_disk: 'a larger piece had to leave first',
  larger_on_smaller: 'a larger piece was already there',
};

/** The tables number an isomorph's pieces from the largest. */
function isomorphMoveInWords({ disk, from, to, violation }: MoveRow, verdict: string): string {
  const rule = violation ? `, as ${RULES_BROKEN[violation]}` : '';
  return `Piece ${disk ?? '?'} (1 is the largest) from ${from} to ${to}: ${verdict}${rule}.`;
}

function moveInWords(move: MoveRow, appearance: AppearanceName): string {
  const what = `${move.disk === null ? 'No disk' : `Disk ${move.disk}`} from ${move.from} to ${move.to}`;
  const verdict = move.counterintuitive ? 'closer, counterintuitive' : (move.progress ?? 'illegal');
  return appearance === 'disks' ? `${what}: ${verdict}.` : isomorphMoveInWords(move, verdict);
}

/** Keeps the board at the address's move, and the address at the board's. */
function useMoveInAddress({ played, playing, seek }: Playback, asked: number): void {
  const written = useRef(asked);

  useEffect(() => {
    // The board may have gone on since it wrote the address.
    if (asked !== written.current) seek(asked);
    written.current = asked;
  }, [asked]);

  useEffect(() => {
    if (playing) return undefined;
    const here = location.hash;
    const remember = (): void => {
      if (location.hash !== here) return;
      written.current = played;
      setQuery({ move: played || null });
    };
    const timer = setTimeout(remember, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [played, playing, asked]);
}

interface ReplayProps {
  trial: ScoredTrial;
  /** Undefined while the study's fit is on its way, and for a trial that is not fitted. */
  planned: Planned | undefined;
  startAt: number;
}

export function Replay({ trial, planned, startAt }: ReplayProps): VNode {
  const { row, moves } = trial;
  const appearance = appearanceOf(row);
  const timed = isTimed(moves);
  const [speed, setSpeed] = useState(timed ? 1 : EVEN);
  const pace = speed === EVEN ? 'even' : 'recorded';
  const timeline = useMemo(() => timelineOf(trial, pace), [trial, pace]);
  const playback = usePlayback(timeline, speed || 1, startAt);
  const { played, time, playing } = playback;
  const move = moves[played - 1];
  const chance = planned?.get(played);
  const clock = pace === 'recorded' ? time : (move?.time_ms ?? null);
  const notes = playing && pace === 'recorded' ? notesAt(trial, time) : null;

  useMoveInAddress(playback, startAt);

  const goal = (
    <>
      <span class="muted small">Goal</span>
      {appearance === 'disks' ? (
        <BoardPicture state={row.goal} pegs={row.pegs} scale={0.8} />
      ) : (
        <IsomorphGoal problem={row} appearance={appearance} />
      )}
    </>
  );
  const progress = `Move ${played} of ${moves.length}${clock === null ? '' : ` · ${duration(clock)}`}`;
  return (
    <div class="columns">
      <Card title="Replay" note={progress} actions={goal}>
        <div class={notes?.isBoardHidden ? 'replay-stage interrupted' : 'replay-stage'}>
          <ReplayBoard
            problem={row}
            appearance={appearance}
            move={move}
            lifted={playing ? liftedAt(timeline, time) : null}
          />
          <span class="replay-notes small">{notes?.labels.join(' · ')}</span>
        </div>
        <p class="narration" aria-live={playing ? 'off' : 'polite'}>
          {move ? moveInWords(move, appearance) : 'The start.'}{' '}
          {move?.hinted && 'It followed a hint. '}
          {move?.feedback_requested && 'Feedback on it was asked for. '}
          <span class="muted">
            {counted(move?.distance_after ?? row.optimal_moves, 'move')} from the goal.
            {leadUpTo(trial, played).map((sentence) => ` ${sentence}`)}
            {chance !== undefined && ` Chance that it was planned: ${percent(chance)}.`}
          </span>
        </p>
        <Controls
          playback={playback}
          moveCount={moves.length}
          ribbon={planned && <Ribbon trial={trial} planned={planned} seek={playback.seek} />}
        >
          <Select
            label="Speed"
            choices={timed ? SPEEDS : SPEEDS.slice(-1)}
            value={speed}
            onChange={setSpeed}
          />
        </Controls>
      </Card>
      <DistanceFigure trial={trial} played={played} />
      <PathFigure trial={trial} played={played} />
      <LatencyFigure trial={trial} played={played} />
    </div>
  );
}
