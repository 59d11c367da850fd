import { Command } from 'commander';
import { backUp } from '../../lab/backup.ts';
import { databaseOption, examples } from '../options.ts';
import { tell } from '../output.ts';

async function run(file: string | undefined, options: { db: string; out?: string }): Promise<void> {
  const copy = await backUp(options.db, options.out ?? file);
  tell(`Copied ${options.db} to ${copy}.`);
}

export const command = new Command('backup')
  .description('make a consistent copy of the database; the server may be running')
  .argument('[file]', "the copy (default: the database's name with the date and time)")
  .addOption(databaseOption())
  .option('--out <file>', 'another way to name the copy')
  .addHelpText('after', examples('backup --db lab.db --out lab-monday.db'))
  .action(run);
