// The one list of export formats, for the commands, the routes and the dashboard.
import type { Table } from '../tables/columns.ts';
import { csvChunks, csvRowChunks } from './csv.ts';
import { jsonLinesChunks } from './jsonl.ts';
import { psychDsZip, type Dataset } from './psych-ds.ts';
import { xlsxChunks } from './xlsx.ts';

interface Format<Content> {
  label: string;
  note: string;
  extension: string;
  /** A terminal cannot show it. */
  binary: boolean;
  write: (content: Content) => AsyncGenerator<string | Uint8Array>;
  /** Writes further rows after `write`'s. With it, a large export is shared between two threads. */
  append?: Format<Content>['write'];
}

/** The formats that hold one table. */
export const TABLE_FORMATS = {
  csv: {
    label: 'CSV',
    note: 'For R, Python, SPSS, jamovi or JASP.',
    extension: 'csv',
    binary: false,
    write: csvChunks,
    append: csvRowChunks,
  },
  jsonl: {
    label: 'JSON Lines',
    note: 'One object a row.',
    extension: 'jsonl',
    binary: false,
    write: jsonLinesChunks,
    append: jsonLinesChunks,
  },
  xlsx: {
    label: 'Excel',
    note: 'With typed cells, up to about a million rows.',
    extension: 'xlsx',
    binary: true,
    write: xlsxChunks,
  },
} satisfies Record<string, Format<Table>>;

/** The formats that hold all of a study's tables. */
const DATASET_FORMATS = {
  'psych-ds': {
    label: 'Psych-DS zip',
    note: 'Every table, a codebook, the study versions, scripts to load it, and mixed models in R.',
    extension: 'zip',
    binary: true,
    write: psychDsZip,
  },
} satisfies Record<string, Format<Dataset>>;

export const EXPORT_FORMATS = { ...TABLE_FORMATS, ...DATASET_FORMATS };

export type TableFormat = keyof typeof TABLE_FORMATS;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const TABLE_FORMAT_NAMES = Object.keys(TABLE_FORMATS) as TableFormat[];
export const EXPORT_FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];

export function holdsOneTable(format: ExportFormat): format is TableFormat {
  return format in TABLE_FORMATS;
}

export type AppendableFormat = {
  [Name in TableFormat]: 'append' extends keyof (typeof TABLE_FORMATS)[Name] ? Name : never;
}[TableFormat];

export function isAppendable(format: ExportFormat): format is AppendableFormat {
  return 'append' in EXPORT_FORMATS[format];
}

/** Nobody can be paid without their ID. In every other export, IDs must be asked for. */
export function hasIdsByDefault(format: ExportFormat, table: string): boolean {
  return holdsOneTable(format) && table === 'payments';
}

/** How a download's name ends: `trials.csv`, or `psych-ds.zip`. */
export function exportFileName(format: ExportFormat, table: string): string {
  return `${holdsOneTable(format) ? table : format}.${EXPORT_FORMATS[format].extension}`;
}
