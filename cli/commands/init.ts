import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import { studyJsonSchema } from '../../core/study/file/schema.ts';
import { packageFile } from '../../lab/package-files.ts';
import { examples } from '../options.ts';
import { tell, writeOutput } from '../output.ts';

const SCHEMA_FILE = 'hanoi-lab.schema.json';

async function run(named: string, { out: file = named }: { out?: string }): Promise<void> {
  if (existsSync(file))
    throw new InputError(`${file} exists already. Give the new study another name.`);
  const starter = readFileSync(packageFile('studies/starter.yaml'), 'utf8');
  await writeOutput(`# yaml-language-server: $schema=${SCHEMA_FILE}\n${starter}`, file);
  await writeOutput(
    `${JSON.stringify(studyJsonSchema(), null, 2)}\n`,
    join(dirname(file), SCHEMA_FILE),
  );
  tell(
    `Wrote ${file}, and ${SCHEMA_FILE} for completion in editors.\nEdit it, then run: hanoi-lab check ${file}`,
  );
}

export const command = new Command('init')
  .description('write a commented study file to start from')
  .argument('[file]', 'the file to write', 'study.yaml')
  .option('--out <file>', 'another way to name the file')
  .addHelpText('after', examples('init', 'init pilot.yaml'))
  .action(run);
