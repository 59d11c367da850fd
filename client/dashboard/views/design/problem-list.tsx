// A block's problems, as pictures, with the ways to add more.
import { extent } from 'd3-array';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted } from '../../../../analysis/wording.ts';
import { InputError } from '../../../../core/errors.ts';
import { minimumMoves } from '../../../../core/puzzle/distance.ts';
import { classicProblem, type Problem } from '../../../../core/puzzle/state.ts';
import type { ProblemEntry } from '../../../../core/study/file/design-schema.ts';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { formsOf } from '../../../../core/study/file/problems.ts';
import { ProblemPicture } from '../../components/pictures.tsx';
import { asEntry, asList, asText, insert, remove, valueAt, write, type Entry } from './document.ts';
import { useEditing } from './editing.ts';
import { Adders, EntryTools, followEntry, useEntryActions } from './list-tools.tsx';
import { isWithin } from './parts.ts';
import { Arranger, Picker } from './problem-maker.tsx';
import { shapeAt } from './shapes.ts';
import { useProblemsOf } from './use-check.ts';
import { Mistakes } from './value-field.tsx';

/** The keys that say which problems an entry stands for. The others are its settings. */
const WHICH = ['start', 'goal', 'disks', 'pegs', 'set', 'generate'];
const PICTURED = 4;

/** Given by the form, which holds this list in turn. */
type FormOf = (props: { path: Path; keys?: string[]; first?: string[] }) => VNode;

const entryOf = ({ start, goal, pegs }: Problem): Entry => ({
  start,
  goal,
  pegs: pegs === 3 ? undefined : String(pegs),
});

/** Null for an entry that has a mistake, or stands for several. */
function singleProblem({ start, goal, disks, pegs, set, generate }: Entry): Problem | null {
  if (set !== undefined || generate !== undefined) return null;
  const numbers = { disks: disks && Number(disks), pegs: pegs && Number(pegs) };
  try {
    const texts = { start: start && asText(start), goal: goal && asText(goal) };
    return formsOf({ ...texts, ...numbers } as ProblemEntry)[0]?.[0] ?? null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function ProblemGroup({ entry: { set, generate, pegs } }: { entry: Entry }): VNode {
  const { problems } = useProblemsOf({ set, generate, pegs });
  const [showsAll, setShowsAll] = useState(false);
  const [least, most] = extent(problems, ({ optimal_moves }) => optimal_moves);
  const shown = showsAll ? problems : problems.slice(0, PICTURED);
  return (
    <div class="stack tight">
      <p class="small">
        <b>
          {counted(problems.length, 'problem')}, {generate ? 'generated' : `the set ${asText(set)}`}
        </b>
        {least !== undefined && `. Minimum ${least === most ? least : `${least} to ${most}`} moves`}
      </p>
      <div class="row pictures">
        {shown.map((problem) => (
          <ProblemPicture problem={problem} scale={0.5} />
        ))}
        {shown.length < problems.length && (
          <button class="button quiet" onClick={() => setShowsAll(true)}>
            Show all {problems.length}
          </button>
        )}
      </div>
    </div>
  );
}

function EntryForms({ path, formOf }: { path: Path; formOf: FormOf }): VNode {
  const entry = asEntry(valueAt(useEditing().study, path));
  const shape = shapeAt(path);
  const settings = Object.keys(shape?.kind === 'section' ? shape.keys : {}).filter(
    (key) => !WHICH.includes(key),
  );
  const [own] = useState(WHICH.filter((key) => key in entry && key !== 'generate'));
  return (
    <div class="stack">
      {entry.generate && <Mistakes path={[...path, 'generate']} />}
      {entry.generate && formOf({ path: [...path, 'generate'] })}
      {formOf({ path, keys: [...own, ...settings], first: [...own, 'time_limit_s', 'move_limit'] })}
    </div>
  );
}

export function ProblemList({ path, formOf }: { path: Path; formOf: FormOf }): VNode {
  const { study, mistakes, change } = useEditing();
  const list = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<number | null>(null);
  const [arranged, setArranged] = useState<number | null>(null);
  const [isPicking, setPicking] = useState(false);
  const entries = asList(valueAt(study, path)).map(asEntry);
  const actionsOf = useEntryActions(path, (at) => {
    setOpened(null);
    followEntry(list.current, at);
  });
  const append = (added: Entry[]): void =>
    change(added.map((entry, at) => insert(path, entries.length + at, entry)));
  const appendAndOpen = (entry: Entry) => (): void => {
    append([entry]);
    setOpened(entries.length);
  };

  function keepArranged(at: number, problem: Problem): void {
    if (at === entries.length) return append([entryOf(problem)]);
    const edits = Object.entries(entryOf(problem)).map(([key, value]) =>
      write([...path, at, key], value),
    );
    change([...edits, remove([...path, at, 'disks'])]);
  }

  function row(entry: Entry, at: number): VNode {
    const own = [...path, at];
    const name = `Entry ${at + 1}`;
    const problem = singleProblem(entry);
    const isOpen = opened === at || mistakes.some((one) => isWithin(one.path ?? [], own));
    const changed = Object.entries(entry)
      .filter(([key]) => !WHICH.includes(key))
      .map(([key, value]) => `${shapeAt([...own, key])?.label ?? key} ${asText(value)}`.trim());
    return (
      <div
        class="entry stack tight"
        role="group"
        aria-label={name}
        onFocusIn={() => isOpen && setOpened(at)}
      >
        <div class="problem-row">
          {problem && (
            <div class="row">
              <ProblemPicture problem={problem} />
              <b class="small">Minimum {counted(minimumMoves(problem), 'move')}</b>
            </div>
          )}
          {(entry.set ?? entry.generate) && <ProblemGroup entry={entry} />}
          <div class="entry-tools">
            {problem && (
              <button class="button quiet" onClick={() => setArranged(at)}>
                Arrange
              </button>
            )}
            <button
              class="button quiet"
              aria-expanded={isOpen}
              onClick={() => setOpened(opened === at ? null : at)}
            >
              Settings
            </button>
            <EntryTools name={name} actions={actionsOf(at)} />
          </div>
        </div>
        {changed.length > 0 && !isOpen && <p class="source small">{changed.join(', ')}</p>}
        <Mistakes path={own} />
        {isOpen && <EntryForms path={own} formOf={formOf} />}
      </div>
    );
  }

  return (
    <div class="stack tight" ref={list}>
      {entries.map(row)}
      <Adders
        what="problems"
        kinds={[
          { label: 'Arrange disks…', add: () => setArranged(entries.length) },
          { label: 'Pick by picture…', add: () => setPicking(true) },
          { label: 'Generate', add: appendAndOpen({ generate: { disks: '4', count: '5' } }) },
          { label: 'Built-in set', add: appendAndOpen({ set: 'bishop-2001' }) },
        ]}
      />
      {arranged !== null && (
        <Arranger
          first={singleProblem(entries[arranged] ?? {}) ?? classicProblem(3)}
          verb={arranged === entries.length ? 'Add this problem' : 'Use this problem'}
          onDone={(problem) => keepArranged(arranged, problem)}
          onClose={() => setArranged(null)}
        />
      )}
      {isPicking && (
        <Picker
          onDone={(problems) => append(problems.map(entryOf))}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}
