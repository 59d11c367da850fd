// The field for one value or one list of values: its control, its help, where it inherits from, and
// its mistakes.
import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { listed } from '../../../../analysis/wording.ts';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { Tick } from '../../components/fields.tsx';
import {
  asEntry,
  asList,
  asText,
  isEntry,
  isYes,
  remove,
  set,
  valueAt,
  write,
  type Entry,
  type Value,
} from './document.ts';
import { useEditing } from './editing.ts';
import { questionTypeOf } from './form-layout.ts';
import { inheritanceOf, overriddenBlocks, overriders } from './inheritance.ts';
import {
  ChoiceInput,
  Help,
  LinesInput,
  NameInput,
  ScreensInput,
  SwitchInput,
  TextInput,
  TicksInput,
  type InputProps,
} from './inputs.tsx';
import { optionName } from './option-names.ts';
import { followBlock, isQuestion, isWithin, LISTS, namesBlocks, namesIn } from './parts.ts';
import { helpInLabels, inLabels, shapeAt, type Section, type Shape } from './shapes.ts';

export interface FieldProps {
  path: Path;
  shape: Shape;
}

function useMistakes(path: Path, andWithin = false): string[] {
  return useEditing().mistakes.flatMap(({ path: at, message }) =>
    at && isWithin(at, path) && (andWithin || at.length === path.length)
      ? inLabels(message, at)
      : [],
  );
}

export function Mistakes({ path, andWithin }: { path: Path; andWithin?: boolean }): VNode {
  return (
    <>
      {useMistakes(path, andWithin).map((message) => (
        <p class="mistake">{message}</p>
      ))}
    </>
  );
}

/** Says where a setting comes from, or what it overrides, and which parts override it in turn. */
export function InheritedFrom({ path }: { path: Path }): VNode | null {
  const { study, change } = useEditing();
  const outer = inheritanceOf(study, path);
  const others = outer ? overriders(study, path) : [];
  const blocks = outer ? overriddenBlocks(study, path) : [];
  if (!outer?.from && others.length + blocks.length === 0) return null;
  const isOwn = valueAt(study, path) !== undefined;
  return (
    <p class="source small">
      {outer?.from && !isOwn && `Inherited from ${outer.from}. `}
      {outer?.from && isOwn && (
        <>
          Overrides {outer.from} ({optionName(asText(outer.value) || 'on').toLowerCase()}).{' '}
          <button onClick={() => change(remove(path))}>Inherit</button>{' '}
        </>
      )}
      {blocks.length > 0 && `Overrides what is set in ${listed(blocks)}. `}
      {others.length > 0 && `Changed by ${listed(others)}.`}
    </p>
  );
}

/** A list whose entries are a text, or a section that has that text and some options. */
function ItemsInput({ section, ...props }: InputProps & { section: Section }): VNode {
  const { labelling, value, onChange } = props;
  const [main = 'text'] = section.required;
  const options = Object.entries(section.keys).filter(([key]) => key !== main);
  const items = asList(value).map((item): Entry => (isEntry(item) ? item : { [main]: item }));
  const lines = items.map((item) => asText(item[main]));
  const shortest = (item: Entry): Value => {
    const kept = Object.entries(item).filter(([, each]) => each);
    return kept.length === 1 ? asText(item[main]) : Object.fromEntries(kept);
  };
  const update = (at: number, key: string, next: Value | undefined): void =>
    onChange(items.with(at, { ...items[at], [key]: next }).map(shortest));

  function retype(next: string[]): void {
    // An item keeps its options when it is moved, and when it is reworded in its place.
    const rewritten = lines.flatMap((line, at) => (next.includes(line) ? [] : [items[at]]));
    const isRewording = next.length === lines.length;
    const before = (line: string, at: number): Entry | undefined =>
      line === lines[at]
        ? items[at]
        : (items[lines.indexOf(line)] ?? (isRewording ? rewritten.shift() : undefined));
    onChange(next.map((line, at) => shortest({ ...before(line, at), [main]: line })));
  }

  return (
    <>
      <LinesInput labelling={labelling} lines={lines} onChange={retype} />
      {items.map((item, at) => (
        <div class="item row" role="group" aria-label={lines[at]}>
          <span class="small">{lines[at]}</span>
          {options.map(([key, shape]) =>
            shape.kind === 'switch' ? (
              <Tick
                type="checkbox"
                label={shape.label}
                checked={isYes(item[key])}
                onChange={() => update(at, key, isYes(item[key]) ? undefined : 'true')}
              />
            ) : (
              <Input
                path={[]}
                shape={shape}
                labelling={{ 'aria-label': shape.label }}
                placeholder={shape.label}
                value={item[key]}
                onChange={(next) => update(at, key, next)}
              />
            ),
          )}
        </div>
      ))}
      {items.length > 0 &&
        options.map(([, { label, help }]) => (
          <p class="muted small">
            <b>{label}:</b> <Help text={help} />
          </p>
        ))}
    </>
  );
}

const LISTED = 'as-listed';

/** Some texts, or else a section of plain values, such as a range. */
function LinesOrSection({ section, ...props }: InputProps & { section?: Section }): VNode {
  const { labelling, value, onChange } = props;
  const entry = asEntry(value);
  const lines = isEntry(value) ? [] : [value ?? []].flat().map((line) => asText(line));
  const onLines = (next: string[]): void => onChange(next.length > 1 ? next : next[0]);
  function update(key: string, next: Value | undefined): void {
    const kept = Object.entries({ ...entry, [key]: next }).filter(([, each]) => each);
    onChange(kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }
  return (
    <>
      <LinesInput labelling={labelling} lines={lines} onChange={onLines} />
      {section && (
        <div class="copy range">
          <span class="muted small">or</span>
          {Object.entries(section.keys).map(([key, shape]) => (
            <TextInput
              shape={shape}
              labelling={{ 'aria-label': shape.label }}
              placeholder={shape.label}
              value={entry[key]}
              onChange={(next) => update(key, next)}
            />
          ))}
        </div>
      )}
    </>
  );
}

/** A value that can be written in more than one way. */
function EitherInput({ of, ...props }: InputProps & FieldProps & { of: Shape[] }): VNode {
  const { path, value, onChange } = props;
  const [wantsList, setWantsList] = useState(false);
  const choice = of.find((each) => each.kind === 'choice');
  const list = of.find((each) => each.kind === 'list');
  const isList = Array.isArray(value) || (wantsList && value === undefined);
  // An item's options have no path, and only a line each.
  if (path.length === 0 && typeof value !== 'object') return <TextInput {...props} />;
  if (!choice || !list)
    return <LinesOrSection {...props} section={of.find((each) => each.kind === 'section')} />;
  function choose(next: Value | undefined): void {
    setWantsList(next === LISTED);
    onChange(next === LISTED ? undefined : next);
  }
  return (
    <>
      <ChoiceInput
        {...props}
        options={[...choice.options, LISTED]}
        value={isList ? LISTED : value}
        onChange={choose}
      />
      {isList && <Input {...props} labelling={{ 'aria-label': list.label }} shape={list} />}
    </>
  );
}

function Input(props: InputProps & FieldProps): VNode {
  const { path, shape, labelling, value, onChange } = props;
  const blocks = { options: namesIn(useEditing().study, 'blocks'), nameOf: String };
  const group = { 'aria-label': shape.label };
  switch (shape.kind) {
    case 'switch':
      return <SwitchInput {...props} />;
    case 'choice':
      return <ChoiceInput {...props} options={shape.options} />;
    case 'screens':
      return <ScreensInput {...props} />;
    case 'either':
      return <EitherInput {...props} of={shape.of} />;
    case 'list': {
      const { of } = shape;
      const section = of.kind === 'either' && of.of.find((each) => each.kind === 'section');
      if (section) return <ItemsInput {...props} section={section} />;
      if (namesBlocks(path))
        return <TicksInput {...props} {...blocks} labelling={group} isOrdered />;
      if (of.kind === 'choice')
        return <TicksInput {...props} labelling={group} options={of.options} />;
      return (
        <LinesInput labelling={labelling} lines={asList(value).map(asText)} onChange={onChange} />
      );
    }
    default:
      return namesBlocks(path) ? <ChoiceInput {...props} {...blocks} /> : <TextInput {...props} />;
  }
}

function defaultOf(study: Entry, { path, shape }: FieldProps): string | null {
  const section = path.slice(0, -1);
  if (path.at(-1) !== 'type') return shape.fallback;
  if (isQuestion(section)) return questionTypeOf(asEntry(valueAt(study, section)));
  return shapeAt(section)?.fallback ?? null;
}

/** What an empty control shows. */
function placeholderOf(study: Entry, { path, shape }: FieldProps): string | undefined {
  const outer = inheritanceOf(study, path);
  const ofBlock = path.length === 5 && path[0] === 'conditions' && path[2] === 'blocks';
  const block = ofBlock && asList(study.blocks).find((each) => asEntry(each).name === path[3]);
  const blockValue = block ? asText(valueAt(block, path.slice(4))) : '';
  const value = outer ? asText(outer.value) : blockValue || defaultOf(study, { path, shape });
  if (!value) return undefined;
  const isInherited = outer ? outer.from !== null : blockValue !== '';
  const isOption = shape.kind === 'switch' || shape.kind === 'choice';
  return `${isInherited ? 'Inherit' : 'Default'}: ${isOption ? optionName(value) : value}`;
}

const UNITS: Record<string, string | undefined> = { s: 'seconds', px: 'pixels' };
const WIDE: Shape['kind'][] = ['markdown', 'screens', 'list'];

export function ValueField({ path, shape }: FieldProps): VNode {
  const { study, isSaved, change } = useEditing();
  const id = useId();
  const value = valueAt(study, path);
  const [list, , key] = path.map(String);
  const isWrong = useMistakes(path, true).length > 0;
  const labelling = { id, 'aria-describedby': `${id}-unit ${id}-help`, 'aria-invalid': isWrong };
  const unit = UNITS[/_(s|px)$/.exec(String(path.at(-1)))?.[1] ?? ''];
  const isWide = WIDE.includes(shape.kind) || /^(text|description)$/.test(String(path.at(-1)));

  function rename(name: string): void {
    const references = list === 'blocks' ? followBlock(study, asText(value), name) : [];
    change([...references, set(path, name)]);
  }

  function control(): VNode {
    if (isSaved && list === 'id') return <input {...labelling} readOnly value={asText(value)} />;
    if (list && LISTS.includes(list) && key === 'name') {
      const taken = namesIn(study, list);
      return (
        <NameInput labelling={labelling} name={asText(value)} taken={taken} onChange={rename} />
      );
    }
    const isTyped = shape.kind !== 'switch' && shape.kind !== 'choice';
    return (
      <Input
        path={path}
        shape={shape}
        labelling={labelling}
        value={value}
        placeholder={placeholderOf(study, { path, shape })}
        onChange={(next) => change(write(path, next), isTyped ? path.join() : undefined)}
      />
    );
  }

  const canSwitchOff = shape.canBeNone && inheritanceOf(study, path)?.from;
  return (
    <div class={isWide ? 'field wide' : 'field'}>
      <div>
        <label for={id}>{shape.label}</label>{' '}
        <span id={`${id}-unit`} class="muted small">
          {unit && `in ${unit}`}
        </span>
      </div>
      {control()}
      <div id={`${id}-help`}>
        <Mistakes path={path} andWithin />
        <InheritedFrom path={path} />
        <p class="muted small">
          <Help text={helpInLabels(shape, path)} />
          {canSwitchOff && <Help text=" Write `none` to switch it off." />}
        </p>
      </div>
    </div>
  );
}
