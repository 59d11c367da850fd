// The linter holds the direction of imports. This runs its real settings on a small made-up tree.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/scratch.ts';

const ROOT = join(import.meta.dirname, '..');
const FOLDERS = ['core', 'analysis', 'db', 'lab', 'server', 'client', 'cli'];

const MAY_IMPORT = {
  'core/a.ts': ['core'],
  'analysis/a.ts': ['core', 'analysis'],
  'db/a.ts': ['core', 'db'],
  'lab/a.ts': ['core', 'analysis', 'db', 'lab'],
  'server/a.ts': ['core', 'analysis', 'lab', 'server'],
  'cli/commands/a.ts': ['core', 'analysis', 'lab', 'cli'],
  'cli/commands/serve.ts': ['core', 'analysis', 'lab', 'server', 'cli'],
  'client/dashboard/a.tsx': ['core', 'analysis', 'client'],
  'client/participant/a.ts': ['core', 'client'],
  'client/plugin/a.ts': ['core', 'client'],
};

test.each(['import', 'import type'])('a forbidden `%s` is reported, and no other', (keyword) => {
  const tree = scratchFolder();
  copyFileSync(join(ROOT, '.oxlintrc.json'), join(tree, '.oxlintrc.json'));
  for (const file of Object.keys(MAY_IMPORT)) {
    const up = posix.relative(posix.dirname(file), '.');
    const lines = FOLDERS.map((folder) => `${keyword} { ${folder} } from '${up}/${folder}/b.ts';`);
    mkdirSync(join(tree, dirname(file)), { recursive: true });
    writeFileSync(join(tree, file), lines.join('\n'));
  }

  const oxlint = join(ROOT, 'node_modules/oxlint/bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format', 'json'], { cwd: tree });
  const reported = JSON.parse(String(stdout))
    .diagnostics.filter(({ code }) => code.includes('no-restricted-imports'))
    .map(({ filename, labels }) => `${filename} imports ${FOLDERS[labels[0].span.line - 1]}`);

  const forbidden = Object.entries(MAY_IMPORT).flatMap(([file, allowed]) =>
    FOLDERS.filter((folder) => !allowed.includes(folder)).map((to) => `${file} imports ${to}`),
  );
  expect(reported.toSorted()).toEqual(forbidden.toSorted());
});
