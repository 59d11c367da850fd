// Lets `npm start` and `npm test` work alone on a fresh clone, and after an update.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE_FOLDERS = ['core', 'analysis', 'db', 'lab', 'server', 'cli', 'client'];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));

function run(message, command) {
  console.error(message);
  execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('Installing dependencies. The first time takes a few minutes.', 'npm ci --include=dev');
}

const sources = ['index.ts', 'package.json', ...SOURCE_FOLDERS.flatMap(filesIn)];
if (sources.some((file) => changedAt(file) > changedAt('dist/.built'))) {
  run('Building.', 'node scripts/build.js');
}
