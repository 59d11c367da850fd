import type { VNode } from 'preact';
import type { VersionsReply } from '../../../../core/api/studies.ts';
import { Card } from '../../components/layout.tsx';
import { Notice } from '../../components/notices.tsx';
import { Table } from '../../components/table.tsx';
import { momentText } from '../../components/labels.tsx';
import { saveFile } from '../../api.ts';

export type Version = VersionsReply['versions'][number];

function download(study: string, { version, source }: Version): void {
  saveFile(`${study}-v${version}.yaml`, new Blob([source], { type: 'application/yaml' }));
}

/** Says which text runs, when both a file and the dashboard can change a study. */
export function FileNotice({
  study,
  versions,
  file,
}: VersionsReply & { study: string }): VNode | null {
  const [previous, current] = [versions.at(-2), versions.at(-1)];
  if (!file || !current) return null;
  const path = <code>{file.path}</code>;
  if (!file.matches) {
    const save = (
      <button class="button" onClick={() => download(study, current)}>
        Download version {current.version}
      </button>
    );
    return (
      <Notice tone="warning" actions={save}>
        Version {current.version} was saved here, and differs from {path}. It runs, even after a
        restart, until that file is next edited. To keep the two alike, put it in the file's place.
      </Notice>
    );
  }
  if (current.origin === 'file' && previous?.origin === 'dashboard') {
    return (
      <Notice tone="warning">
        An edit to {path} has replaced version {previous.version}, which was saved here. That
        version is still in the history below.
      </Notice>
    );
  }
  return (
    <p class="muted small">
      This study is served from {path}. Saving here makes a new version and leaves the file as it
      is; editing the file makes a new version too. The newest one runs.
    </p>
  );
}

interface Props {
  study: string;
  versions: readonly Version[];
  onRestore: (version: Version) => void;
}

export function History({ study, versions, onRestore }: Props): VNode {
  const actions = (one: Version): VNode => (
    <>
      {one !== versions.at(-1) && (
        <button class="button quiet" onClick={() => onRestore(one)}>
          Open in the editor<span class="unseen"> version {one.version}</span>
        </button>
      )}
      <button class="button quiet" onClick={() => download(study, one)}>
        Download<span class="unseen"> version {one.version}</span>
      </button>
    </>
  );
  return (
    <Card
      title="History"
      note="A session keeps the version that it began with, and exports say which."
    >
      <Table
        label="Versions"
        look="capped"
        rows={versions.toReversed()}
        columns={[
          { heading: 'Version', cell: ({ version }) => version },
          { heading: 'Saved', cell: ({ created_at }) => momentText(created_at) },
          { heading: 'From', cell: ({ origin }) => `The ${origin}` },
          { heading: 'Text', cell: actions, look: 'numeric' },
        ]}
      />
    </Card>
  );
}

interface ConflictProps {
  base: Version | undefined;
  current: Version;
  onKeepMine: () => void;
}

/** The lines of one text that the other lacks, counting repeats. */
function linesOnlyIn(text: string, other: string): string[] {
  const unmatched = other.split(/\r?\n/);
  return text.split(/\r?\n/).filter((line) => {
    const match = unmatched.indexOf(line);
    if (match >= 0) unmatched.splice(match, 1);
    return match < 0;
  });
}

/** Shown when the study has changed under an edit. Saving waits until this is settled. */
export function Conflict({ base, current, onKeepMine }: ConflictProps): VNode {
  const before = base?.source ?? '';
  const changes = [
    ...linesOnlyIn(before, current.source).map((line) => `− ${line}`),
    ...linesOnlyIn(current.source, before).map((line) => `+ ${line}`),
  ];
  const keep = (
    <button class="button" onClick={onKeepMine}>
      Go on with my text
    </button>
  );
  return (
    <Notice tone="warning" actions={keep}>
      <b>
        Version {current.version} was saved from the {current.origin} while you were editing.
      </b>{' '}
      Your text does not have its changes. Copy in those you want, or discard your edit. Version{' '}
      {current.version} stays in the history either way.
      <pre>{changes.join('\n') || 'Only the order of the lines has changed.'}</pre>
    </Notice>
  );
}
