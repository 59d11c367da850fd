// Making problems by eye: arranging disks on two boards, or picking from generated pictures.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../../analysis/wording.ts';
import { diskColour } from '../../../../core/puzzle/palette.ts';
import { MAX_PEGS, maxDisks, MIN_PEGS, problemLabel } from '../../../../core/puzzle/problem.ts';
import {
  disksOn,
  pegAt,
  pegOf,
  PEGS,
  type Problem,
  type State,
} from '../../../../core/puzzle/state.ts';
import { structureOf } from '../../../../core/puzzle/structure.ts';
import { Confirm, Field, Select } from '../../components/fields.tsx';
import { Facts } from '../../components/layout.tsx';
import { ProblemPicture } from '../../components/pictures.tsx';
import { useProblemsOf } from './use-check.ts';

const ROW_PX = 26;
const DRAG_PX = 6;

interface BoardProps {
  name: string;
  state: State;
  pegs: number;
  onChange: (state: State) => void;
}

/** Any disk can go on any peg, where it takes its place by size. */
function Board({ name, state, pegs, onChange }: BoardProps): VNode {
  const [pressedAt, setPressedAt] = useState<number | null>(null);
  const disks = Array.from(state, (_, at) => at + 1);

  function put(disk: number, index: number): void {
    const at = state.length - disk;
    const peg = pegAt(Math.min(Math.max(index, 0), pegs - 1));
    onChange(state.slice(0, at) + peg + state.slice(at + 1));
  }

  function diskAt(disk: number): VNode {
    const peg = pegOf(state, disk);
    const index = PEGS.indexOf(peg);
    const size = 0.35 + (0.6 * disk) / state.length;
    return (
      <div
        key={disk}
        class="disk"
        role="slider"
        tabIndex={0}
        aria-label={`${name}, disk ${disk}`}
        aria-valuemin={1}
        aria-valuemax={pegs}
        aria-valuenow={index + 1}
        aria-valuetext={`Peg ${peg}`}
        style={{
          left: `${((index + 0.5) / pegs) * 100}%`,
          bottom: `${disksOn(state, peg).indexOf(disk) * ROW_PX}px`,
          width: `${(size / pegs) * 100}%`,
          background: diskColour(disk),
        }}
        onKeyDown={({ key }) => {
          if (key === 'ArrowLeft') put(disk, index - 1);
          if (key === 'ArrowRight') put(disk, index + 1);
        }}
        onPointerDown={({ currentTarget, pointerId, clientX }) => {
          currentTarget.setPointerCapture(pointerId);
          setPressedAt(clientX);
        }}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          const board = currentTarget.parentElement?.getBoundingClientRect();
          if (!board || !currentTarget.hasPointerCapture(pointerId)) return;
          if (pressedAt !== null && Math.abs(clientX - pressedAt) < DRAG_PX) return;
          setPressedAt(null);
          put(disk, Math.floor(((clientX - board.left) / board.width) * pegs));
        }}
        onPointerUp={() => pressedAt !== null && put(disk, (index + 1) % pegs)}
      />
    );
  }

  return (
    <div class="stack tight" role="group" aria-label={name}>
      <h3>{name}</h3>
      <div class="arranged" style={{ height: `${(state.length + 0.6) * ROW_PX}px` }}>
        {PEGS.slice(0, pegs).map((peg) => (
          <span key={peg} class="peg" />
        ))}
        {disks.map(diskAt)}
      </div>
    </div>
  );
}

interface CountProps {
  noun: string;
  range: [min: number, max: number];
  value: number;
  onChange: (value: number) => void;
}

function Count({ noun, range: [min, max], ...props }: CountProps): VNode {
  const choices = Array.from({ length: max - min + 1 }, (_, at) => ({
    value: min + at,
    label: counted(min + at, noun),
  }));
  return <Select label={`Number of ${noun}s`} choices={choices} {...props} />;
}

function StructureFacts({ problem }: { problem: Problem }): VNode {
  const structure = useMemo(() => structureOf(problem), [problemLabel(problem)]);
  const { separates } = structure;
  return (
    <Facts
      facts={{
        Minimum: counted(structure.optimal_moves, 'move'),
        'Shortest solutions': structure.shortest_paths,
        Ending: structure.ending,
        'Counterintuitive moves': structure.counterintuitive_required,
        'Separates strategies': separates === null ? null : separates ? 'yes' : 'no',
      }}
    />
  );
}

interface ArrangerProps {
  first: Problem;
  verb: string;
  onDone: (problem: Problem) => void;
  onClose: () => void;
}

export function Arranger({ first, verb, onDone, onClose }: ArrangerProps): VNode {
  const [problem, setProblem] = useState(first);
  const { start, goal, pegs } = problem;
  const sameBoards = 'The start and the goal are the same. Move a disk on one of them.';

  /** Disks come and go at the bottom, and those on a peg that goes move to the last one. */
  function resize(wanted: number, pegCount: number): void {
    const disks = Math.min(wanted, maxDisks(pegCount));
    const last = pegAt(pegCount - 1);
    const fit = (state: State): State =>
      Array.from(state.padStart(disks, state[0]).slice(-disks), (peg) =>
        peg > last ? last : peg,
      ).join('');
    setProblem({ start: fit(start), goal: fit(goal), pegs: pegCount });
  }

  async function finish(): Promise<void> {
    if (start === goal) throw new Error(sameBoards);
    onDone(problem);
  }

  return (
    <Confirm title="Arrange the disks" verb={verb} wide onConfirm={finish} onClose={onClose}>
      <div class="row">
        <Count
          noun="disk"
          range={[1, maxDisks(pegs)]}
          value={start.length}
          onChange={(disks) => resize(disks, pegs)}
        />
        <Count
          noun="peg"
          range={[MIN_PEGS, MAX_PEGS]}
          value={pegs}
          onChange={(count) => resize(start.length, count)}
        />
        <span class="muted small">Drag a disk, click it, or use the left and right keys.</span>
      </div>
      <div class="columns boards">
        {(['start', 'goal'] as const).map((which) => (
          <Board
            name={which === 'start' ? 'Start' : 'Goal'}
            state={problem[which]}
            pegs={pegs}
            onChange={(state) => setProblem({ ...problem, [which]: state })}
          />
        ))}
      </div>
      <div role="status">{start === goal ? sameBoards : <StructureFacts problem={problem} />}</div>
    </Confirm>
  );
}

const OFFERED = 12;

interface PickerProps {
  onDone: (problems: Problem[]) => void;
  onClose: () => void;
}

export function Picker({ onDone, onClose }: PickerProps): VNode {
  const [disks, setDisks] = useState(4);
  const [moves, setMoves] = useState({ min_moves: '', max_moves: '' });
  const [seed, setSeed] = useState(1);
  const [picked, setPicked] = useState<Problem[]>([]);
  const limits = Object.fromEntries(Object.entries(moves).filter(([, value]) => value));
  const { problems, mistakes } = useProblemsOf({
    generate: { disks: String(disks), count: String(OFFERED), seed: String(seed), ...limits },
  });

  async function finish(): Promise<void> {
    if (picked.length === 0) throw new Error('Tick the problems that you want.');
    onDone(picked);
  }

  function offer(problem: Problem & { optimal_moves: number }): VNode {
    const others = picked.filter((one) => problemLabel(one) !== problemLabel(problem));
    const isPicked = others.length < picked.length;
    return (
      <label key={problemLabel(problem)} class="offer">
        <ProblemPicture problem={problem} />
        <span class="choice small">
          <input
            type="checkbox"
            checked={isPicked}
            onChange={() => setPicked(isPicked ? others : [...picked, problem])}
          />
          Minimum {counted(problem.optimal_moves, 'move')}
        </span>
      </label>
    );
  }

  const verb = picked.length > 0 ? `Add ${counted(picked.length, 'problem')}` : 'Add';
  return (
    <Confirm title="Pick problems" verb={verb} wide onConfirm={finish} onClose={onClose}>
      <div class="row filters">
        <Count noun="disk" range={[3, 7]} value={disks} onChange={setDisks} />
        {(['min_moves', 'max_moves'] as const).map((key) => (
          <Field label={key === 'min_moves' ? 'Moves, from' : 'Moves, up to'}>
            {(labelling) => (
              <input
                {...labelling}
                type="number"
                min={1}
                value={moves[key]}
                onInput={({ currentTarget }) => setMoves({ ...moves, [key]: currentTarget.value })}
              />
            )}
          </Field>
        ))}
        <button type="button" class="button" onClick={() => setSeed(seed + 1)}>
          Show others
        </button>
      </div>
      {mistakes.map(({ message }) => (
        <p class="mistake" role="status">
          {message}
        </p>
      ))}
      <div class="offers">{mistakes.length === 0 && problems.map(offer)}</div>
    </Confirm>
  );
}
