import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import { namedPaths } from '../../core/study/file/named-files.ts';
import { studyJsonSchema } from '../../core/study/file/schema.ts';
import { packageFile } from '../../lab/package-files.ts';
import { examples } from '../options.ts';
import { tell, writeOutput } from '../output.ts';

const SCHEMA_FILE = 'hanoi-lab.schema.json';

const EXAMPLES = readdirSync(packageFile('studies')).flatMap(
  (name) => /^(.+)\.yaml$/.exec(name)?.[1] ?? [],
);

interface Options {
  out?: string;
  example: string;
}

async function run(named: string, { out: file = named, example }: Options): Promise<void> {
  if (existsSync(file))
    throw new InputError(`${file} exists already. Give the new study another name.`);
  const source = readFileSync(packageFile(`studies/${example}.yaml`), 'utf8');
  await writeOutput(
    `# yaml-language-server: $schema=${SCHEMA_FILE}
${source}`,
    file,
  );
  for (const path of namedPaths(source)) {
    const copy = join(dirname(file), path);
    tell(existsSync(copy) ? `Kept your own ${copy}.` : `Wrote ${copy}.`);
    cpSync(packageFile(`studies/${path}`), copy, { recursive: true, force: false });
  }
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
  .addOption(
    new Option('--example <name>', 'start from this example, with its pictures and tasks')
      .choices(EXAMPLES)
      .default('starter'),
  )
  .addHelpText('after', examples('init', 'init pilot.yaml', 'init --example battery'))
  .action(run);
