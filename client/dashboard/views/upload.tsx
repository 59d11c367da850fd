import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  CLOCKS,
  DECIMAL_MARKS,
  DISK_ORDERS,
  LOG_EXTENSIONS,
  NOTATIONS,
  ROW_ORDERS,
} from '../../../analysis/logs/options.ts';
import { describeRescue } from '../../../analysis/report/describe-rescue.ts';
import type { AnalysisProgress, UploadResult } from '../../../core/api/jobs.ts';
import type { RescueReply } from '../../../core/api/sessions.ts';
import { counted } from '../../../analysis/wording.ts';
import { linkTo } from '../address.ts';
import { apiUrl, send, runJob } from '../api.ts';
import { Card, Page } from '../components/layout.tsx';
import { Field, Tick } from '../components/fields.tsx';
import { Failure, Notice, Progress } from '../components/notices.tsx';
import { useAction } from '../use-request.ts';
import { UndoButton } from './upload-list.tsx';

function RescueNotice(reply: RescueReply): VNode {
  const { text, isWarning } = describeRescue(reply);
  return <Notice tone={isWarning ? 'warning' : 'good'}>{text}</Notice>;
}

function Rescue(): VNode {
  const [reply, setReply] = useState<RescueReply | null>(null);
  const action = useAction();

  function merge(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (!file) return;
    setReply(null);
    // Cleared, so that the same file can be chosen again after a failure.
    const clear = (): void => void (input.value = '');
    action.run(() =>
      send<RescueReply>('POST', apiUrl(['rescue-files']), file)
        .then(setReply)
        .finally(clear),
    );
  }

  return (
    <Card
      title="A participant's rescue file"
      note="Someone whose moves could not reach the server may send you one. It is merged into their session, without duplicates. A session that a restored backup lacks is rebuilt."
    >
      <input
        type="file"
        aria-label="Rescue file"
        onChange={({ currentTarget }) => merge(currentTarget)}
      />
      <Failure error={action.error} />
      {reply && <RescueNotice {...reply} />}
    </Card>
  );
}

interface LogOption {
  name: string;
  label: string;
  hint: string;
  choices?: readonly string[];
}

const OPTIONS: LogOption[] = [
  { name: 'columns', label: 'Column names', hint: 'Such as participant=subject,from=source' },
  { name: 'labels', label: 'Peg labels', hint: 'In order, such as 0,1,2 or S,A,D' },
  {
    name: 'notation',
    label: 'Notation',
    hint: "Each disk's peg, as CAA, or each peg's disks, as 12--3",
    choices: NOTATIONS,
  },
  {
    name: 'disk_order',
    label: 'Disk order',
    hint: 'Which disk a state begins with',
    choices: DISK_ORDERS,
  },
  { name: 'pegs', label: 'Number of pegs', hint: 'If no column has it', choices: ['3', '4', '5'] },
  { name: 'start', label: 'Start state', hint: 'Of every trial, if no column has it' },
  { name: 'goal', label: 'Goal state', hint: 'Of every trial, if no column has it' },
  { name: 'goal_row', label: 'Goal row', hint: 'Its step, if the goal has a row of its own' },
  {
    name: 'order',
    label: 'Row order',
    hint: 'Where rows and their times disagree',
    choices: ROW_ORDERS,
  },
  {
    name: 'clock',
    label: 'Clock',
    hint: 'Whether times start again with each trial',
    choices: CLOCKS,
  },
  { name: 'decimal', label: 'Decimal mark', hint: 'Of the times', choices: DECIMAL_MARKS },
  { name: 'encoding', label: 'Encoding', hint: 'If not UTF-8, UTF-16 or Windows-1252' },
];

/** Error messages name an option by its command-line flag, so each label shows the flag too. */
function OptionField({ name, label, hint, choices }: LogOption): VNode {
  return (
    <Field label={`${label} (--${name.replace('_', '-')})`} hint={hint}>
      {(labelling) =>
        choices ? (
          <select {...labelling} name={name}>
            <option value="">Not given</option>
            {choices.map((choice) => (
              <option>{choice}</option>
            ))}
          </select>
        ) : (
          <input {...labelling} name={name} />
        )
      }
    </Field>
  );
}

function Outcome(result: UploadResult & { study: string }): VNode {
  const { study, upload, added, extended, duplicates, warnings } = result;
  const [isUndone, setUndone] = useState(false);
  if (isUndone) return <Notice tone="good">Upload {upload} is undone.</Notice>;
  const open = (
    <>
      {upload !== null && (
        <UndoButton {...result} upload={upload} onUndone={() => setUndone(true)} />
      )}
      <a class="button primary" href={linkTo(['studies', study, 'performance'])}>
        See the results
      </a>
    </>
  );
  return (
    <>
      <Notice tone="good" actions={open}>
        Added {counted(added, 'session')} to {study}.
        {extended > 0 && ` Added trials or moves to ${extended} that it had already.`}
        {duplicates > 0 && ` Skipped ${duplicates} that it had already.`}
      </Notice>
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
    </>
  );
}

function nameFor(fileName: string): string {
  const stem = fileName
    .replace(/\.\w+$/, '')
    .normalize('NFD')
    .replace(/\p{M}/gu, '');
  return (
    stem
      .replace(/[^\w-]+/g, '-')
      .replace(/^[-_]+|-+$/g, '')
      .slice(0, 64) || 'log'
  );
}

/** Passes over hidden files, Office's lock files and all that is of no log's type. */
function mayBeLog(file: FormDataEntryValue): file is File {
  if (typeof file === 'string' || /(^|\/)(\.|~\$|__MACOSX)/.test(file.webkitRelativePath))
    return false;
  return LOG_EXTENSIONS.some((extension) => file.name.toLowerCase().endsWith(`.${extension}`));
}

export function Upload(): VNode {
  const [name, setName] = useState({ text: '', isTyped: false });
  const [isFolder, setFolder] = useState(false);
  const [progress, setProgress] = useState<AnalysisProgress | null>(null);
  const [outcome, setOutcome] = useState<(UploadResult & { study: string }) | null>(null);
  const action = useAction();

  async function upload(form: HTMLFormElement): Promise<void> {
    const body = new FormData(form);
    const options = [...body].filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string',
    );
    if (isFolder) {
      const logs = body.getAll('folder').filter(mayBeLog);
      body.delete('folder');
      for (const file of logs) body.append('folder', file, file.webkitRelativePath);
    }
    const url = apiUrl(['studies', name.text, 'logs'], Object.fromEntries(options));
    setOutcome(null);
    setProgress({ stage: 'Uploading', done: 0, total: null });
    const result = await runJob<UploadResult>(url, { body, onProgress: setProgress });
    setOutcome({ ...result, study: name.text });
  }

  return (
    <Page title="Upload a log">
      <div class="stack narrow">
        <form
          class="card"
          onSubmit={(event) => {
            event.preventDefault();
            const form = event.currentTarget;
            action.run(() => upload(form));
          }}
        >
          <Field
            label={isFolder ? 'Folder' : 'Files'}
            hint="Move logs, PEBL files, jsPsych data or logs of one state a row, as CSV, xlsx or JSON. Up to 100 MB."
          >
            {(labelling) => (
              <input
                {...labelling}
                type="file"
                name={isFolder ? 'folder' : 'files'}
                key={isFolder}
                {...(isFolder && { webkitdirectory: true })}
                multiple
                required
                onChange={({ currentTarget: { files } }) => {
                  if (files?.[0] && !name.isTyped)
                    setName({
                      text: nameFor(files[0].webkitRelativePath.split('/')[0] || files[0].name),
                      isTyped: false,
                    });
                }}
              />
            )}
          </Field>
          <Tick
            type="checkbox"
            checked={isFolder}
            onChange={({ currentTarget }) => setFolder(currentTarget.checked)}
            label="Choose a whole folder instead"
            note="As JATOS and PEBL save their results"
          />
          <Field
            label="Name"
            hint="Letters, digits and hyphens. The name of an earlier upload adds to it."
          >
            {(labelling) => (
              <input
                {...labelling}
                required
                pattern="[A-Za-z0-9][\w\-]{0,63}"
                value={name.text}
                onInput={({ currentTarget }) =>
                  setName({ text: currentTarget.value, isTyped: true })
                }
              />
            )}
          </Field>
          <details open={action.error?.includes('--') || undefined}>
            <summary>Options, for a file that needs them</summary>
            <div class="columns options">
              {OPTIONS.map((option) => (
                <OptionField {...option} />
              ))}
              <Tick
                type="checkbox"
                name="session_per_file"
                value="true"
                label="Each file is a session (--session-per-file)"
                note="As in a retest"
              />
              <Tick
                type="checkbox"
                name="skip_bad_trials"
                value="true"
                label="Skip bad trials (--skip-bad-trials)"
                note="Those with impossible rows are left out, and named"
              />
            </div>
          </details>
          <Failure error={action.error} />
          <div>
            <button class="button primary" aria-disabled={action.busy}>
              Upload
            </button>
          </div>
        </form>
        {action.busy && <Progress progress={progress} />}
        {outcome && <Outcome {...outcome} />}
        <Rescue />
      </div>
    </Page>
  );
}
