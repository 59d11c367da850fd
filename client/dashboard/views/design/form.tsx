// The form for any section of the study file, made from its shape. A new key needs nothing here.
import { sort } from 'd3-array';
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { words } from '../../../../analysis/wording.ts';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { Segments, Tick } from '../../components/fields.tsx';
import { Fold } from '../../components/layout.tsx';
import { asEntry, asList, insert, isEntry, remove, set, valueAt } from './document.ts';
import { useEditing } from './editing.ts';
import { layoutOf } from './form-layout.ts';
import { inheritanceOf } from './inheritance.ts';
import { Help } from './inputs.tsx';
import { Adders, EntryTools, focusSoon, followEntry, useEntryActions } from './list-tools.tsx';
import { optionName } from './option-names.ts';
import { isWithin, namesBlocks, namesIn, singular, startersOf } from './parts.ts';
import { ProblemList } from './problem-list.tsx';
import { helpInLabels, shapeAt, type Section, type Shape } from './shapes.ts';
import { InheritedFrom, Mistakes, ValueField, type FieldProps } from './value-field.tsx';

/** A section with no more keys than this has nothing folded away. */
const FEW_KEYS = 6;
/** With more than this, as for the built-in words, keys are picked from a list. */
const MANY_KEYS = 80;

interface FormProps {
  path: Path;
  /** All of the section's, if left out. */
  keys?: string[];
  /** In place of the common keys. */
  first?: string[];
}

export function Form({ path, keys: given, first }: FormProps): VNode | null {
  const { study, mistakes } = useEditing();
  const entry = asEntry(valueAt(study, path));
  // Otherwise a field could move or go as it is filled in or cleared, and lose the keyboard.
  const [atFirst] = useState(entry);
  const shape = shapeAt(path);
  if (shape?.kind !== 'section') return null;

  const known = { ...atFirst, ...entry };
  const layout = layoutOf(study, path, known);
  const keys = (given ?? Object.keys(shape.keys)).filter(
    (key) => key in known || !layout.unfit.includes(key),
  );
  const leading = [...(first ?? layout.first), ...shape.required, ...Object.keys(atFirst)];
  const shown = [
    ...new Set(keys.length <= FEW_KEYS && !first ? [...leading, ...keys] : leading),
  ].filter((key) => keys.includes(key));
  const isGroup = (key: string): boolean => /section|named/.test(shape.keys[key]?.kind ?? '');
  const folded = sort(
    keys.filter((key) => !shown.includes(key)),
    isGroup,
  );
  const isWrong = (key: string): boolean =>
    mistakes.some((mistake) => isWithin(mistake.path ?? [], [...path, key]));
  const written = folded.filter((key) => key in entry).length;
  const fields = (names: string[]): VNode => (
    <div class="fields">
      {names.map((key) => (
        <KeyField key={key} path={[...path, key]} />
      ))}
    </div>
  );

  return (
    <>
      {shown.length > 0 && fields(shown)}
      {folded.length > 0 && (
        <Fold
          title={`More settings${written > 0 ? ` (${written} set)` : ''}`}
          isNeeded={folded.some(isWrong)}
        >
          {fields(folded)}
        </Fold>
      )}
    </>
  );
}

function KeyField({ path }: { path: Path }): VNode | null {
  const shape = shapeAt(path);
  if (!shape) return null;
  if (path.at(-1) === 'problems' && shape.kind === 'list') {
    return (
      <Group path={path} shape={{ ...shape, help: '' }}>
        <ProblemList path={path} formOf={(props) => <Form {...props} />} />
      </Group>
    );
  }
  if (shape.kind === 'list' && shape.of.kind === 'section')
    return <EntryList path={path} shape={shape} />;
  if (shape.kind === 'named' && namesBlocks(path))
    return <BlockChanges path={path} shape={shape} />;
  if (shape.kind === 'named') return <NamedValues path={path} shape={shape} of={shape.of} />;
  if (shape.kind !== 'section') return <ValueField path={path} shape={shape} />;
  if (Object.keys(shape.keys).length > MANY_KEYS) return <PickedKeys path={path} shape={shape} />;
  return <OptionalSection path={path} shape={shape} />;
}

function Group({ path, shape, children }: FieldProps & { children: ComponentChildren }): VNode {
  return (
    <fieldset class="group stack tight">
      <legend>{shape.label}</legend>
      {shape.help && (
        <p class="muted small">
          <Help text={helpInLabels(shape, path)} />
        </p>
      )}
      <Mistakes path={path} />
      {children}
    </fieldset>
  );
}

function OptionalSection({ path, shape }: { path: Path; shape: Shape & Section }): VNode {
  const { study, change } = useEditing();
  const value = valueAt(study, path);
  const outer = inheritanceOf(study, path);
  const isAlwaysOn = shape.required.length === 0 && !shape.canBeNone;
  const state = value === undefined ? 'unset' : isEntry(value) ? 'on' : 'off';
  const start = isEntry(outer?.value) ? outer.value : {};
  const edits = { unset: remove(path), on: set(path, start), off: set(path, 'none') };
  const inherited = `Inherit (${isEntry(outer?.value) ? 'on' : 'off'})`;
  return (
    <Group path={path} shape={shape}>
      {!isAlwaysOn && (
        <div class="row">
          {shape.canBeNone ? (
            <Segments<typeof state>
              label={shape.label}
              value={state}
              choices={[
                { value: 'unset', label: outer?.from ? inherited : 'Default (off)' },
                { value: 'on', label: 'On' },
                { value: 'off', label: 'Off' },
              ]}
              onChange={(next) => next !== state && change(edits[next])}
            />
          ) : (
            <Tick
              type="checkbox"
              label={`Use ${shape.label.toLowerCase()}`}
              checked={state === 'on'}
              onChange={() => change(state === 'on' ? edits.unset : edits.on)}
            />
          )}
          <InheritedFrom path={path} />
        </div>
      )}
      {(isAlwaysOn || state === 'on') && <Form path={path} />}
    </Group>
  );
}

function EntryList({ path, shape }: FieldProps): VNode {
  const { study, change } = useEditing();
  const list = useRef<HTMLDivElement>(null);
  // A form keeps the fields that it began with, so it begins again when another entry takes its place.
  const [arrangement, setArrangement] = useState(0);
  const actionsOf = useEntryActions(path, (at) => {
    setArrangement(arrangement + 1);
    followEntry(list.current, at);
  });
  const entries = asList(valueAt(study, path));
  const noun = singular(path.at(-1));
  const kinds = startersOf(study, path).map(({ label, entry }) => ({
    label: optionName(label),
    add(): void {
      change(insert(path, entries.length, entry));
      focusSoon(() => {
        const added = list.current?.children[entries.length];
        const controls = [
          ...(added?.querySelectorAll<HTMLInputElement>('input, textarea, select') ?? []),
        ];
        return (
          controls.find(({ value, localName }) => !value && localName !== 'select') ?? controls[0]
        );
      });
    },
  }));
  return (
    <Group path={path} shape={shape}>
      <div class="stack tight" ref={list}>
        {entries.map((_, at) => {
          const name = `${words(noun)} ${at + 1}`;
          return (
            <div class="entry stack tight" role="group" aria-label={name}>
              <div class="row spread">
                <b>{name}</b>
                <EntryTools name={name} actions={actionsOf(at)} />
              </div>
              <Mistakes path={[...path, at]} />
              <Form key={`${arrangement} ${entries.length}`} path={[...path, at]} />
            </div>
          );
        })}
        <Adders what={`${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`} kinds={kinds} />
      </div>
    </Group>
  );
}

function BlockChanges({ path, shape }: FieldProps): VNode {
  const { study, mistakes } = useEditing();
  const changes = asEntry(valueAt(study, path));
  const names = [...new Set([...namesIn(study, 'blocks'), ...Object.keys(changes)])];
  const help = 'What is different in one block, for this condition only.';
  return (
    <Group path={path} shape={{ ...shape, help }}>
      {names.map((name) => {
        const at = [...path, name];
        const changed = Object.keys(asEntry(valueAt(study, at))).map(
          (key) => shapeAt([...at, key])?.label.toLowerCase() ?? key,
        );
        return (
          <Fold
            key={name}
            title={`In “${name}”${changed.length > 0 ? `: ${changed.join(', ')}` : ''}`}
            isNeeded={mistakes.some((mistake) => isWithin(mistake.path ?? [], at))}
          >
            <Mistakes path={at} />
            <Form path={at} />
          </Fold>
        );
      })}
    </Group>
  );
}

/** The written keys, and those added here, which stay in sight while they are empty. */
function useListedKeys(path: Path): [keys: string[], add: (key: string) => void] {
  const written = Object.keys(asEntry(valueAt(useEditing().study, path)));
  const [listed, setListed] = useState(written);
  const keys = [...new Set([...listed, ...written])];
  return [keys, (key) => setListed([...keys, key])];
}

function NamedValues({ path, shape, of }: FieldProps & { of: Shape }): VNode {
  const [names, addName] = useListedKeys(path);
  const [name, setName] = useState('');
  const fields = useRef<HTMLDivElement>(null);
  function add(): void {
    if (name.trim()) addName(name.trim());
    setName('');
    focusSoon(() => fields.current?.lastElementChild?.querySelector('input'));
  }
  return (
    <Group path={path} shape={shape}>
      <div class="fields" ref={fields}>
        {names.map((key) =>
          of.kind === 'section' ? (
            <Group key={key} path={[...path, key]} shape={{ ...of, label: key }}>
              <Form path={[...path, key]} />
            </Group>
          ) : (
            <ValueField key={key} path={[...path, key]} shape={{ ...of, label: key }} />
          ),
        )}
      </div>
      <div class="row">
        <input
          aria-label={`Name of a new ${singular(path.at(-1))}`}
          placeholder={`Name of a new ${singular(path.at(-1))}`}
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && add()}
        />
        <button class="button add" onClick={add}>
          Add
        </button>
      </div>
    </Group>
  );
}

function PickedKeys({ path, shape }: { path: Path; shape: Shape & Section }): VNode {
  const [keys, addKey] = useListedKeys(path);
  const [picked, setPicked] = useState('');
  return (
    <Group path={path} shape={shape}>
      {keys.map((key) => (
        <KeyField key={key} path={[...path, key]} />
      ))}
      <div class="copy">
        <select
          aria-label="Built-in text to replace"
          value={picked}
          onChange={({ currentTarget }) => setPicked(currentTarget.value)}
        >
          <option value="">Choose a built-in text…</option>
          {Object.entries(shape.keys).map(([key, { help }]) => (
            <option value={key}>{help.slice(0, 80)}</option>
          ))}
        </select>
        <button class="button add" onClick={() => picked && addKey(picked)}>
          Replace
        </button>
      </div>
    </Group>
  );
}
