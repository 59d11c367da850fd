import { Command, Option } from 'commander';
import {
  EXPORT_FORMAT_NAMES,
  hasIdsByDefault,
  holdsOneTable,
} from '../../analysis/formats/formats.ts';
import { TABLE_NAMES, TABLES } from '../../analysis/tables/tables.ts';
import { exportFromFile, type ExportRequest } from '../../lab/export/export.ts';
import { chooseFormat, formatOption } from '../format-option.ts';
import { databaseOption, examples, outOption } from '../options.ts';
import { tell, writeOutput } from '../output.ts';
import { announceStudy, kindOption, studyOption } from '../stored-logs.ts';

interface Options extends Pick<ExportRequest, 'table' | 'kind'> {
  format?: ExportRequest['format'];
  db: string;
  study?: string;
  recruiterIds?: boolean;
  out?: string;
}

async function run(options: Options): Promise<void> {
  const { table, kind, out } = options;
  const format = chooseFormat(EXPORT_FORMAT_NAMES, options);
  const { recruiterIds = hasIdsByDefault(format, table) } = options;
  if (recruiterIds && holdsOneTable(format) && !TABLES[table].recruiterColumns) {
    tell(
      `warning: the ${table} table has no recruiter IDs. Export --table sessions with --recruiter-ids, and join the two on participant.`,
    );
  }
  const study = announceStudy(options.db, options.study, kind);
  const request = { study, table, format, kind, recruiter_ids: recruiterIds };
  await writeOutput(exportFromFile(options.db, request), out);
}

export const command = new Command('export')
  .description("write a study's data, scored; the server may be running")
  .addOption(databaseOption())
  .addOption(studyOption())
  .addOption(
    new Option('--table <name>', 'the table; psych-ds holds them all')
      .choices(TABLE_NAMES)
      .default('moves'),
  )
  .addOption(formatOption(EXPORT_FORMAT_NAMES))
  .addOption(kindOption())
  .option('--recruiter-ids', "add the recruiter's IDs to the sessions table; payments has them")
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'export --study demo --table trials --out trials.csv',
      'export --study demo --format psych-ds --out demo.zip',
    ),
  )
  .action(run);
