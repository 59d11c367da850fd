// Builds everything into dist/, or only the named parts: node scripts/build.js node dashboard
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'vite';

const require = createRequire(import.meta.url);
const PAGES = ['participant', 'task', 'dashboard'];
const LICENCES = 'licenses.txt';
/** These are under the MIT licence, but ship no file with its text. */
const COPYRIGHT_HOLDERS = { jspsych: 'Joshua R. de Leeuw', seedrandom: 'David Bau' };

const named = process.argv.slice(2);
const wanted = (part) => named.length === 0 || named.includes(part);
const optionsFor = (part) => ({ configFile: `client/${part}/vite.config.ts`, logLevel: 'warn' });

function completeLicences(file) {
  const mit = readFileSync('LICENSE', 'utf8');
  let licences = readFileSync(file, 'utf8');
  for (const [name, holder] of Object.entries(COPYRIGHT_HOLDERS)) {
    const text = mit.replace(/^Copyright .*$/m, `Copyright (c) ${holder}`);
    licences = licences.replace(new RegExp(`^## ${name} - .*\n`, 'm'), `$&\n${text}`);
  }
  writeFileSync(file, licences);
}

if (named.length === 0) rmSync('dist', { recursive: true, force: true });

if (wanted('node')) {
  await build({ configFile: 'scripts/node.vite.config.js', logLevel: 'warn' });
  chmodSync('dist/cli/main.js', 0o755);
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.build.json'], { stdio: 'inherit' });
}

if (wanted('plugin')) await build(optionsFor('plugin'));

for (const page of PAGES.filter(wanted)) {
  await build({
    ...optionsFor(page),
    build: {
      license: { fileName: LICENCES },
      rolldownOptions: {
        output: { postBanner: `/*! Licences: ${LICENCES}, beside this file. */` },
      },
    },
  });
  completeLicences(`dist/public/${page}/${LICENCES}`);
}

if (named.length === 0) writeFileSync('dist/.built', '');
