import { networkInterfaces } from 'node:os';
import { Command, Option } from 'commander';
import { alignedTable, paragraphs } from '../../analysis/wording.ts';
import { packageFile } from '../../lab/package-files.ts';
import { DEFAULT_BACKUP_HOURS, DEFAULT_BACKUPS_KEPT } from '../../lab/rotating-backups.ts';
import { InputError } from '../../core/errors.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../core/api/address.ts';
import { startServer, type RunningServer, type ServerOptions } from '../../server/server.ts';
import { findFiles } from '../find-files.ts';
import { databaseOption, examples, wholeNumber } from '../options.ts';
import { tell } from '../output.ts';

const STRONG_SECRET_LENGTH = 16;

/** "Every interface" is no address to give out, so links name this computer's own on the network. */
function reachable(link: string): string {
  const own = Object.values(networkInterfaces())
    .flat()
    .find((address) => address?.family === 'IPv4' && !address.internal);
  return link.replace(/^http:\/\/(0\.0\.0\.0|\[::\])/, `http://${own?.address ?? DEFAULT_HOST}`);
}

function welcome({ url, token, studies }: RunningServer, secretIsGiven: boolean): string {
  const rows = studies.flatMap(({ id, status, link, group_links, preview }) => [
    [`Study ${id}${status === 'open' ? '' : ` (${status})`}`, group_links.length > 0 ? '' : link],
    ...group_links.map((group) => [`  ${group.name}`, group.link]),
    // With a secret given, this is a service, whose output goes into a journal.
    ...(secretIsGiven ? [] : [['Preview', preview]]),
  ]);
  rows.push(['Dashboard', `${url}/admin${secretIsGiven ? '' : `#token=${token}`}`]);
  const links = alignedTable(rows.map((row) => row.map(reachable)));
  return paragraphs([[`Listening on ${url}`], links.map((line) => `  ${line}`)]);
}

async function run(
  files: string[],
  options: ServerOptions & { wantsBackups?: true },
): Promise<void> {
  if (options.wantsBackups && options.backupDir === undefined)
    throw new InputError('Say where to keep the backups, with --backup-dir.');
  const token = process.env.HANOI_LAB_TOKEN?.trim() ?? '';
  const found = (await findFiles(files, 'studies')).map(({ path }) => path);
  const studies = found.length > 0 ? found : [packageFile('studies/demo.yaml')];
  const server = await startServer({ ...options, studies, token, log: tell });
  const stopped = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  if (token !== '' && token.length < STRONG_SECRET_LENGTH) {
    tell(
      `HANOI_LAB_TOKEN is easy to guess. Use ${STRONG_SECRET_LENGTH} or more random characters.`,
    );
  }
  process.stdout.write(welcome(server, token !== ''));
  await stopped;
  await server.close();
}

export const command = new Command('serve')
  .description('host studies and the dashboard; without a file, the demo')
  .argument('[study...]', 'study files, patterns or folders; each edit makes a new version')
  .addOption(databaseOption())
  .option(
    '--host <host>',
    'the address to listen on; 0.0.0.0 lets other computers in',
    DEFAULT_HOST,
  )
  .option('--port <n>', 'the port; 0 takes a free one', wholeNumber(0, 65_535), DEFAULT_PORT)
  .option('--base-path <path>', 'serve under this path, such as /hanoi')
  .option(
    '--trust-proxy <proxies>',
    "whom to believe about a caller's address: loopback, addresses, or a count of proxies",
  )
  .option('--backup-dir <folder>', 'keep verified backups in this folder, best on another disk')
  .addOption(
    new Option('--backup-every <hours>', 'hours between backups')
      .argParser(wholeNumber(1))
      .default(DEFAULT_BACKUP_HOURS)
      .implies({ wantsBackups: true }),
  )
  .addOption(
    new Option('--backup-keep <n>', 'how many backups to keep')
      .argParser(wholeNumber(1))
      .default(DEFAULT_BACKUPS_KEPT)
      .implies({ wantsBackups: true }),
  )
  .addHelpText(
    'after',
    "\nHANOI_LAB_TOKEN sets the researcher's secret. Otherwise one is generated and kept beside the database.",
  )
  .addHelpText('after', examples('serve', 'serve study.yaml --db lab.db --host 0.0.0.0'))
  .action(run);
