// Builds, unless dist/ is newer than all that goes into it.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const FILES = ['index.ts', 'package.json', 'package-lock.json'];
const FOLDERS = ['core', 'analysis', 'db', 'lab', 'server', 'cli', 'client', 'scripts'];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file));

const builtAt = changedAt('dist/.built');
if ([...FILES, ...FOLDERS, ...FOLDERS.flatMap(filesIn)].some((path) => changedAt(path) > builtAt)) {
  console.error('Building.');
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: ['ignore', 2, 2] });
}
