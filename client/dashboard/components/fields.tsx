// Form controls, and the dialog that asks before an action.
import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../use-request.ts';
import { Failure } from './notices.tsx';

export interface Choice<Value> {
  value: Value;
  label: string;
  note?: string;
}

interface ChoiceProps<Value> {
  label: string;
  choices: readonly Choice<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

interface FieldProps {
  label: string;
  hint?: string;
  /** Makes the control, given the attributes that tie it to its label and hint. */
  children: (labelling: { id: string; 'aria-describedby'?: string }) => ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps): VNode {
  const id = useId();
  const hintId = hint && `${id}-hint`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Select<Value extends string | number>(props: ChoiceProps<Value>): VNode {
  const { label, choices, value, onChange } = props;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) =>
        onChange(choices[currentTarget.selectedIndex]?.value ?? value)
      }
    >
      {choices.map((choice) => (
        <option value={choice.value}>{choice.label}</option>
      ))}
    </select>
  );
}

/** A few choices, all in sight, that take effect at once. */
export function Segments<Value>({ label, choices, value, onChange }: ChoiceProps<Value>): VNode {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map((choice) => (
        <button aria-pressed={choice.value === value} onClick={() => onChange(choice.value)}>
          {choice.label}
        </button>
      ))}
    </div>
  );
}

type TickProps = { label: string; note?: string } & InputHTMLAttributes<HTMLInputElement>;

/** A checkbox or a radio button, with its words. */
export function Tick({ label, note, ...input }: TickProps): VNode {
  return (
    <label class="choice">
      <input {...input} />
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
    </label>
  );
}

export function Radios<Value>({ label, choices, value, onChange }: ChoiceProps<Value>): VNode {
  const name = useId();
  return (
    <fieldset class="stack tight">
      <legend>{label}</legend>
      {choices.map((choice) => (
        <Tick
          type="radio"
          name={name}
          label={choice.label}
          note={choice.note}
          checked={choice.value === value}
          onChange={() => onChange(choice.value)}
        />
      ))}
    </fieldset>
  );
}

const COPIED_MS = 2000;

/** `select` selects what is to be copied, which stays selected if the browser refuses. */
export function CopyButton({ label, select }: { label: string; select: () => void }): VNode {
  const [outcome, setOutcome] = useState<string | null>(null);

  function copy(button: HTMLButtonElement): void {
    select();
    // navigator.clipboard is missing over plain HTTP, which labs use.
    const isCopied = document.execCommand('copy');
    if (isCopied) button.focus();
    setOutcome(isCopied ? 'Copied' : 'Press Ctrl+C');
    setTimeout(() => setOutcome(null), COPIED_MS);
  }

  return (
    <button type="button" class="button" onClick={(event) => copy(event.currentTarget)}>
      <span aria-live="polite">{outcome ?? 'Copy'}</span>
      <span class="unseen"> {label}</span>
    </button>
  );
}

interface CopyFieldProps {
  label: string;
  hint?: string;
  text: string;
  /** For a text of more than one line. */
  rows?: number;
  /** The text is a link, which can be opened too. */
  opens?: boolean;
}

export function CopyField({ label, hint, text, rows, opens }: CopyFieldProps): VNode {
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  return (
    <Field label={label} hint={hint}>
      {(labelling) => (
        <div class="copy">
          {rows ? (
            <textarea {...labelling} ref={input} readOnly rows={rows} wrap="off" value={text} />
          ) : (
            <input {...labelling} ref={input} readOnly value={text} />
          )}
          <CopyButton label={label} select={() => input.current?.select()} />
          {opens && (
            <a class="button" href={text} target="_blank" rel="noreferrer">
              Open<span class="unseen"> {label}</span>
            </a>
          )}
        </div>
      )}
    </Field>
  );
}

interface ConfirmProps {
  title: string;
  /** The words on the button that goes ahead. */
  verb: string;
  dangerous?: boolean;
  wide?: boolean;
  onConfirm: (form: FormData) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A question in a modal dialog, which stays open with the reason if going ahead fails. */
export function Confirm({
  title,
  verb,
  dangerous,
  wide,
  onConfirm,
  onClose,
  children,
}: ConfirmProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const action = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();

  return (
    <dialog
      ref={dialog}
      class={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onClose={onClose}
    >
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          action.run(() => onConfirm(form).then(close));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <Failure error={action.error} />
        <footer class="row">
          <button type="button" class="button" onClick={close}>
            Cancel
          </button>
          <button class={`button primary ${dangerous ? 'danger' : ''}`} aria-disabled={action.busy}>
            {verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
