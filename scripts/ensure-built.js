// Lets `npm start` and `npm test` work alone on a fresh clone, and after an update.
import { execSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE_FOLDERS = ['core', 'analysis', 'db', 'lab', 'server', 'cli', 'client', 'scripts'];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));

function run(message, command) {
  console.error(message);
  execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // Install scripts can need Python and a compiler, and a current Node needs none of them.
  run('Installing dependencies.', 'npm ci --include=dev --ignore-scripts');
}

const sources = ['index.ts', 'package.json', ...SOURCE_FOLDERS.flatMap(filesIn)];
if (sources.some((file) => changedAt(file) > changedAt('dist/.built'))) {
  run('Building.', 'node scripts/build.js');
}

const OPEN_DATABASE =
  "import('./dist/db/driver.js').then(({ connect }) => connect(':memory:', {}))";
if (spawnSync(process.execPath, ['--eval', OPEN_DATABASE]).status !== 0) {
  console.error('Setting up the SQLite driver for an older system. This can take a few minutes.');
  // If this fails too, opening a database says what to do.
  spawnSync('npm rebuild better-sqlite3@12', { shell: true });
}
