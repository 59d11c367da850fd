// Lets `npm start` and `npm test` work alone on a fresh clone, and after an update.
import { execSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies.');
  // Install scripts can need Python and a compiler, and a current Node needs none of them.
  execSync('npm ci --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] });
}

await import('./build-if-changed.js');

const OPEN_DATABASE =
  "import('./dist/db/driver.js').then(({ connect }) => connect(':memory:', {}))";
if (spawnSync(process.execPath, ['--eval', OPEN_DATABASE]).status !== 0) {
  console.error('Setting up the SQLite driver for an older system. This can take a few minutes.');
  // If this fails too, opening a database says what to do.
  spawnSync('npm rebuild better-sqlite3@12', { shell: true });
}
