// A data set in the Psych-DS standard (psych-ds.github.io), as one zip file.
import type { AnalysisPlan } from '../../core/study/analysis-plan.ts';
import type { Column, Columns, Table } from '../tables/columns.ts';
import { analysisScript } from './analysis-script.ts';
import { columnsMarkdown } from './codebook.ts';
import { csvChunks, FORMULA_START } from './csv.ts';
import { zipChunks } from './zip.ts';

export interface Dataset {
  /** Such as the study's id. Its letters and digits go into the data files' names. */
  name: string;
  description: string;
  /** Read one after another, in this order. */
  tables: readonly Table[];
  studyVersions: readonly { version: number; source: string }[];
  /** That of the latest version. Outside logs have none. */
  plan?: AnalysisPlan;
}

interface DataFile {
  /** The table's name, which becomes a variable. */
  name: string;
  path: string;
  columns: Columns;
}

/** Psych-DS allows only letters and digits in the values of a file name's keywords. */
function dataPath(study: string, table: string): string {
  const value = (text: string): string => text.replace(/[^a-zA-Z0-9]/g, '') || 'unnamed';
  return `data/study-${value(study)}_table-${value(table)}_data.csv`;
}

function metadata({ name, description, tables }: Dataset): string {
  // Reversed, so that the first table to have a column gives its meaning.
  const columns = new Map(tables.toReversed().flatMap((table) => Object.entries(table.columns)));
  const names = new Set(tables.flatMap((table) => Object.keys(table.columns)));
  const variableMeasured = Array.from(names, (variable) => ({
    '@type': 'PropertyValue',
    name: variable,
    description: columns.get(variable)?.meaning,
    unitText: columns.get(variable)?.unit,
  }));
  const context = { '@context': 'https://schema.org/', '@type': 'Dataset' };
  return `${JSON.stringify({ ...context, name, description, variableMeasured }, null, 2)}\n`;
}

function codebook({ name, description }: Dataset, files: readonly DataFile[]): string {
  const sections = files.map(
    (file) => `## ${file.name}\n\n\`${file.path}\`\n\n${columnsMarkdown(file.columns)}\n`,
  );
  return `# Codebook: ${name}

${description}

The files are CSV in UTF-8. Booleans are \`true\` and \`false\`, and a missing value is an empty cell.
Text that starts with \`=\`, \`+\`, \`-\` or \`@\` is written after an apostrophe, so that no spreadsheet
runs it. Numbers are left as they are. \`load.R\` and \`load.py\` take the apostrophe off, and give every column its type.

${sections.join('\n')}`;
}

function readme({ name, description, tables, studyVersions }: Dataset): string {
  const materials =
    studyVersions.length > 0
      ? '| `materials/` | each version of the study, as it was written |\n'
      : '';
  return `# ${name}

${description}

Tower of Hanoi data, scored and exported by Hanoi Lab in the Psych-DS standard.

| file | holds |
| --- | --- |
| \`data/\` | one CSV file for each table: ${tables.map((table) => table.name).join(', ')} |
| \`codebook.md\`, \`dataset_description.json\` | every column, with its meaning and unit |
| \`load.R\`, \`load.py\` | scripts that load the tables with the right types |
| \`analysis.R\` | mixed models for the design, and the main figure |
${materials}
## Run the analysis

It needs R 4.2 or later, with the packages lme4 and lmerTest. In this folder:

\`\`\`sh
Rscript analysis.R
\`\`\`

It prints each model's formula, tests and contrasts, and writes \`figure.pdf\`. The models take problems
as random, so their p values differ somewhat from those of Hanoi Lab's tests on participants' scores.

## Who is counted

The tables keep everything. An analysis leaves out trials marked \`practice\`, and the sessions that the
participants table marks \`excluded\` or gives an \`exclusion_rule\`.
`;
}

export function psychDsZip(dataset: Dataset): AsyncGenerator<Uint8Array> {
  const files = dataset.tables.map((table) => ({
    ...table,
    path: dataPath(dataset.name, table.name),
  }));
  return zipChunks([
    { path: 'dataset_description.json', content: metadata(dataset) },
    { path: 'README.md', content: readme(dataset) },
    { path: 'codebook.md', content: codebook(dataset, files) },
    { path: 'load.R', content: rScript(files) },
    { path: 'analysis.R', content: analysisScript(dataset.plan) },
    { path: 'load.py', content: pythonScript(files) },
    // A study written as JSON is valid YAML too.
    ...dataset.studyVersions.map(({ version, source }) => ({
      path: `materials/study-version-${version}.yaml`,
      content: source,
    })),
    ...files.map((file) => ({ path: file.path, content: csvChunks(file) })),
  ]);
}

// Short scripts that load the data set with the right types. They need base R, or pandas.

type TypeNames = Record<Column['type'], string>;

const R_TYPES: TypeNames = {
  text: 'character',
  integer: 'integer',
  number: 'numeric',
  boolean: 'logical',
};
const PANDAS_TYPES: TypeNames = {
  text: 'string',
  integer: 'Int64',
  number: 'float64',
  boolean: 'boolean',
};

// A JSON string is a string in both languages.
const GUARD = JSON.stringify(`^'(?=${FORMULA_START})`);
const GUARD_COMMENT =
  '# Text that a spreadsheet would run as a formula was written after an apostrophe.';

function typeList(columns: Columns, types: TypeNames, between: string): string {
  return Object.entries(columns)
    .map(([name, { type }]) => `    ${JSON.stringify(name)}${between}"${types[type]}"`)
    .join(',\n');
}

function rScript(files: readonly DataFile[]): string {
  const loads = files.map(
    ({ name, path, columns }) =>
      `${name} <- load_table("${path}", c(\n${typeList(columns, R_TYPES, ' = ')}\n))\n`,
  );
  return `# Loads the tables as data frames. With this folder as the working directory: source("load.R")

load_table <- function(path, types) {
    table <- read.csv(path, colClasses = types, na.strings = "", encoding = "UTF-8", check.names = FALSE)
    ${GUARD_COMMENT}
    text <- names(types)[types == "character"]
    table[text] <- lapply(table[text], sub, pattern = ${GUARD}, replacement = "", perl = TRUE)
    message(path, ": ", nrow(table), " rows")
    table
}

${loads.join('\n')}`;
}

function pythonScript(files: readonly DataFile[]): string {
  const loads = files.map(
    ({ name, path, columns }) =>
      `${name} = load_table("${path}", {\n${typeList(columns, PANDAS_TYPES, ': ')},\n})\n`,
  );
  return `"""Loads the tables as pandas data frames: python -i load.py, or from load import *"""

from pathlib import Path

import pandas as pd


def load_table(path, types):
    table = pd.read_csv(
        Path(__file__).parent / path,
        dtype=types,
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )
    ${GUARD_COMMENT}
    for name in table.select_dtypes("string"):
        table[name] = table[name].str.replace(${GUARD}, "", regex=True)
    print(f"{path}: {len(table)} rows")
    return table


${loads.join('\n')}`;
}
