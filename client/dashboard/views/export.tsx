import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  EXPORT_FORMAT_NAMES,
  EXPORT_FORMATS,
  hasIdsByDefault,
  holdsOneTable,
  type ExportFormat,
} from '../../../analysis/formats/formats.ts';
import { TABLE_NAMES, TABLES, type TableName } from '../../../analysis/tables/tables.ts';
import { request, saveFile } from '../api.ts';
import { Card } from '../components/layout.tsx';
import { Radios, Tick } from '../components/fields.tsx';
import { Failure } from '../components/notices.tsx';
import { useHasRole } from '../contexts.ts';
import { useAction } from '../use-request.ts';
import { ReportButton } from './report-button.tsx';
import { NoSessions, type StudyView } from './study-view.tsx';

const TABLE_CHOICES = TABLE_NAMES.map((value) => ({ value, ...TABLES[value] }));
const FORMAT_CHOICES = EXPORT_FORMAT_NAMES.map((value) => ({
  value,
  ...EXPORT_FORMATS[value],
})).sort((one, other) => one.label.localeCompare(other.label, 'en'));

function Data({ api, kind, study }: StudyView): VNode {
  const [table, setTable] = useState<TableName>('trials');
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [wantsIds = hasIdsByDefault(format, table), setWantsIds] = useState<boolean>();
  const action = useAction();
  const tables = holdsOneTable(format) ? [table] : TABLE_NAMES;
  const mayHaveIds =
    useHasRole('editor') && kind === 'real' && tables.some((name) => TABLES[name].recruiterColumns);

  // Fetched, not linked to, so that a refusal is shown here and not as a failed download.
  async function download(): Promise<void> {
    const url = api(['export'], { kind, table, format, recruiter_ids: mayHaveIds && wantsIds });
    const response = await request('GET', url);
    const name = /filename="?([^";]+)/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
    saveFile(name ?? study.id, await response.blob());
  }

  return (
    <Card title="Data" note="Excluded sessions and practice trials are in the tables, and marked.">
      <div class="columns">
        <Radios label="Format" choices={FORMAT_CHOICES} value={format} onChange={setFormat} />
        {holdsOneTable(format) && (
          <Radios label="Table" choices={TABLE_CHOICES} value={table} onChange={setTable} />
        )}
      </div>
      {mayHaveIds && (
        <Tick
          type="checkbox"
          label="Include recruiter IDs"
          note="They can identify people. Leave them out of anything that you share."
          checked={wantsIds}
          onChange={({ currentTarget }) => setWantsIds(currentTarget.checked)}
        />
      )}
      <Failure error={action.error} />
      <div>
        <button
          class="button primary"
          aria-disabled={action.busy}
          onClick={() => action.run(download)}
        >
          {action.busy ? 'Exporting…' : 'Download data'}
        </button>
      </div>
    </Card>
  );
}

export function Export(view: StudyView): VNode {
  if (view.study.sessions[view.kind].count === 0) return <NoSessions {...view} />;
  return (
    <div class="columns uneven">
      <Data {...view} />
      {view.kind !== 'preview' && (
        <Card
          title="Report"
          note="One HTML file with the study's tables and figures. It opens offline, and prints well."
        >
          <ReportButton view={view} />
        </Card>
      )}
    </div>
  );
}
