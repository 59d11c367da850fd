// The controls for plain values and lists of them. They know a value, and nothing of where it stands.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Tick } from '../../components/fields.tsx';
import { asList, asText, isYes, type Value } from './document.ts';
import { optionName } from './option-names.ts';
import type { Shape } from './shapes.ts';

export interface Labelling {
  id?: string;
  'aria-label'?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

export interface InputProps {
  labelling: Labelling;
  value: Value | undefined;
  /** What holds while it is empty. */
  placeholder?: string;
  onChange: (value: Value | undefined) => void;
}

/** Help texts mark values with backticks. */
export function Help({ text }: { text: string }): VNode {
  return <>{text.split('`').map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part))}</>;
}

/** Keeps spaces and empty lines while they are typed, though the file does not get them. */
function useTyped(written: string): [shown: string, type: (text: string, as: string) => void] {
  const [typed, setTyped] = useState({ text: written, as: written });
  return [typed.as === written ? typed.text : written, (text, as) => setTyped({ text, as })];
}

export function TextInput(props: InputProps & { shape: Shape }): VNode {
  const { labelling, shape, value, placeholder, onChange } = props;
  const [shown, type] = useTyped(asText(value).trim());
  function onInput(text: string): void {
    type(text, text.trim());
    onChange(text.trim() + (text.trim().includes('\n') ? '\n' : ''));
  }
  const shared = { ...labelling, value: shown, placeholder, dir: 'auto' } as const;
  // An input of one line would drop the line breaks that a text already has.
  if (shape.kind === 'markdown' || shape.kind === 'screens' || shown.includes('\n')) {
    const rows = Math.min(Math.max(shown.split('\n').length + 1, 4), 18);
    return <textarea {...shared} rows={rows} onInput={(to) => onInput(to.currentTarget.value)} />;
  }
  return (
    <input
      {...shared}
      autoComplete="off"
      inputMode={shape.kind === 'number' ? 'decimal' : undefined}
      onInput={(to) => onInput(to.currentTarget.value)}
    />
  );
}

interface ChoiceProps extends InputProps {
  options: readonly string[];
  nameOf?: (option: string) => string;
}

const loosely = (option: string): string => option.toLowerCase().replace(/[_ ]/g, '-');

export function ChoiceInput(props: ChoiceProps): VNode {
  const { labelling, options, nameOf = optionName, value, placeholder, onChange } = props;
  const written = asText(value);
  const chosen =
    options.find((option) => option === written) ??
    options.find((option) => loosely(option) === loosely(written)) ??
    written;
  return (
    <select
      {...labelling}
      class={chosen ? undefined : 'unset'}
      value={chosen}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      <option value="">{placeholder ?? 'Not set'}</option>
      {[...new Set([...options, chosen])].filter(Boolean).map((option) => (
        <option value={option}>{nameOf(option)}</option>
      ))}
    </select>
  );
}

/** A yes or a no, or neither: a checkbox could not show that a value is inherited. */
export function SwitchInput({ value, ...props }: InputProps): VNode {
  const written = value === undefined ? undefined : String(isYes(value));
  return <ChoiceInput {...props} options={['true', 'false']} value={written} />;
}

interface LinesProps extends Omit<InputProps, 'value' | 'onChange'> {
  lines: string[];
  onChange: (lines: string[]) => void;
}

/** A list, one entry a line, so that a whole scale can be pasted. */
export function LinesInput({ labelling, lines, placeholder, onChange }: LinesProps): VNode {
  const [shown, type] = useTyped(lines.join('\n'));
  function onInput(text: string): void {
    const entries = text.split('\n').flatMap((line) => line.trim() || []);
    type(text, entries.join('\n'));
    onChange(entries);
  }
  return (
    <textarea
      {...labelling}
      dir="auto"
      rows={Math.min(Math.max(shown.split('\n').length + 1, 3), 18)}
      placeholder={placeholder ?? 'One on each line'}
      value={shown}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}

/** Any of some options. They are listed in the order in which they were ticked. */
export function TicksInput(props: ChoiceProps & { isOrdered?: boolean }): VNode {
  const { labelling, options, nameOf = optionName, isOrdered, value, onChange } = props;
  const ticked = asList(value).map(asText);
  const toggle = (option: string): void =>
    onChange(
      ticked.includes(option) ? ticked.filter((one) => one !== option) : [...ticked, option],
    );
  return (
    <div class="row ticks" role="group" aria-label={labelling['aria-label']}>
      {[...new Set([...options, ...ticked])].map((option) => (
        <Tick
          key={option}
          type="checkbox"
          label={nameOf(option)}
          note={isOrdered && ticked.includes(option) ? `No. ${ticked.indexOf(option) + 1}` : ''}
          checked={ticked.includes(option)}
          onChange={() => toggle(option)}
        />
      ))}
      {isOrdered && <span class="muted small">They run in the order in which you tick them.</span>}
    </div>
  );
}

/** A text area for each screen. One that is empty is not written. */
export function ScreensInput(props: InputProps & { shape: Shape }): VNode {
  const { labelling, shape, value, placeholder, onChange } = props;
  const written = [value ?? []].flat().map((screen) => asText(screen));
  const [typed, type] = useTyped(JSON.stringify(written));
  const kept = JSON.parse(typed) as string[];
  const screens = kept.length > 0 ? kept : [''];

  function show(next: string[]): void {
    const filled = next.filter(Boolean);
    type(JSON.stringify(next), JSON.stringify(filled));
    onChange(filled.length > 1 ? filled : filled[0]);
  }

  return (
    <div class="stack tight">
      {screens.map((screen, at) => (
        <TextInput
          key={at}
          labelling={at === 0 ? labelling : { 'aria-label': `${shape.label}, screen ${at + 1}` }}
          shape={shape}
          value={screen}
          placeholder={at === 0 ? placeholder : `Screen ${at + 1}`}
          onChange={(text) => show(screens.with(at, asText(text)))}
        />
      ))}
      {screens.at(-1) !== '' && (
        <div>
          <button class="button quiet" onClick={() => show([...screens, ''])}>
            + Add a screen
          </button>
        </div>
      )}
    </div>
  );
}

interface NameProps {
  labelling: Labelling;
  name: string;
  taken: readonly string[];
  onChange: (name: string) => void;
}

/** Other parts refer to a name, so it changes only once it is whole, and never into another's. */
export function NameInput({ labelling, name, taken, onChange }: NameProps): VNode {
  const [shown, type] = useTyped(name);
  const wanted = shown.trim();
  const isTaken = wanted !== name && taken.includes(wanted);
  function finish(): void {
    type(name, name);
    if (wanted && !isTaken && wanted !== name) onChange(wanted);
  }
  return (
    <>
      <input
        {...labelling}
        autoComplete="off"
        value={shown}
        onInput={({ currentTarget }) => type(currentTarget.value, name)}
        onBlur={finish}
        onKeyDown={({ key }) => key === 'Enter' && finish()}
      />
      {isTaken && (
        <p class="mistake" role="status">
          That name is taken.
        </p>
      )}
    </>
  );
}
