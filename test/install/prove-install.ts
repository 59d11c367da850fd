// npm run test:install. Installs the last commit outside the checkout in each way that the manual
// names, and uses it there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inScratchFolder } from '../bench/measure.ts';
import { optimalEvents } from '../support/events.ts';
import { spawnListener, TOKEN } from '../support/serve.ts';

const CHECKOUT = resolve(import.meta.dirname, '../..');
const SHIPPED =
  /^(dist|studies|examples)\b|^(package\.json|(README|CHANGELOG)\.md|LICENSE|CITATION\.cff)$/;

const IS_WINDOWS = process.platform === 'win32';
const IS_CURRENT_NODE = Number(process.versions.napi) >= 10;

// An outer `npm run` passes its own project and its own Node on through these.
for (const name of Object.keys(process.env)) {
  if (/^(NODE|npm_(?!config).*|npm_config_(.*prefix|node_gyp))$/.test(name))
    delete process.env[name];
}

// Neither an audit nor a search for newer versions is part of the proof.
Object.assign(process.env, { npm_config_audit: 'false', npm_config_prefer_offline: 'true' });

function run(cwd: string, program: string, ...args: string[]) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = IS_WINDOWS && program === 'npm';
  return execFileSync(program, args, { cwd, shell, encoding: 'utf8', stdio: 'pipe' });
}

/** On an older Node each install would download or compile the driver. It gets the checkout's build. */
function offerBuiltDriver(folder: string) {
  if (IS_CURRENT_NODE) return;
  const require = createRequire(import.meta.url);
  const manifest = require.resolve('better-sqlite3/package.json');
  const name = `better-sqlite3-v${require(manifest).version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  run(dirname(manifest), 'tar', '-czf', join(folder, name), 'build/Release/better_sqlite3.node');
  process.env.npm_config_better_sqlite3_local_prebuilds = folder;
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => !file.startsWith('node_modules'))
    .map((file) => [file, statSync(join(folder, file)).mtimeMs] as const);
}

async function playDemo(url: string) {
  for (const path of ['/s/demo', '/admin']) {
    const [, script] = /<script type="module" src="(.*?)"/.exec(
      await (await fetch(url + path)).text(),
    )!;
    assert.equal((await fetch(new URL(script, url + path))).status, 200);
  }
  const key = 'c0ffee'.repeat(6);
  async function post(path: string, body: object) {
    return (
      await fetch(url + path, {
        method: 'POST',
        headers: { authorization: `Bearer ${key}` },
        body: JSON.stringify(body),
      })
    ).json();
  }
  const { session, trials } = await post('/api/studies/demo/sessions', { key, params: {} });
  await post(`/api/sessions/${session}/events`, { events: optimalEvents(trials) });
  const download = await fetch(`${url}/api/admin/studies/demo/export?table=trials`, {
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  return { trials: trials.length, downloaded: await download.text() };
}

function useLibrary(project: string) {
  const program = `import { classicProblem, solve, type Move } from 'hanoi-lab';
    const moves: Move[] = [...solve(classicProblem(3))];
    export const count: number = moves.length;`;
  writeFileSync(join(project, 'program.ts'), program);
  run(
    project,
    'node',
    join(CHECKOUT, 'node_modules/typescript/bin/tsc'),
    'program.ts',
    '--strict',
    '--module',
    'nodenext',
  );
  assert.equal(
    run(
      project,
      'node',
      '-e',
      `import('./program.js').then(({ count }) => console.log(String(count)))`,
    ),
    '7\n',
  );
}

async function prove(project: string, ...installArgs: string[]) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run(project, 'npm', 'install', ...installArgs);
  const installed = join(project, 'node_modules/hanoi-lab');
  const before = filesIn(installed);
  assert.deepEqual(
    before.filter(([file]) => !SHIPPED.test(file)),
    [],
  );
  assert.ok(existsSync(join(installed, 'dist/plugin/index.browser.js')));

  assert.match(run(project, 'npm', 'exec', '--no', '--', 'hanoi-lab', '--version'), /^\d+\.\d+/);

  const command = join(installed, 'dist/cli/main.js');
  process.chdir(project);
  const server = await spawnListener('node', [command, 'serve', '--port', '0']);
  const { trials, downloaded } = await playDemo(server.url).finally(server.stop);
  process.chdir(CHECKOUT);
  const exported = run(project, 'node', command, 'export', '--study', 'demo', '--table', 'trials');
  assert.equal(exported.match(/,solved,true,true,/g)?.length, trials);
  assert.equal(downloaded, exported);
  assert.match(run(project, 'node', command, 'report', '--db', 'hanoi-lab.db'), /<svg/);
  useLibrary(project);
  assert.deepEqual(filesIn(installed), before);
}

/** A PATH as on most laptops: Node, npm and a shell, but no Python and no compiler. */
function barePath(folder: string, nodeFolder: string) {
  if (IS_WINDOWS) return [nodeFolder, join(process.env.SystemRoot!, 'System32')].join(delimiter);
  mkdirSync(folder);
  for (const name of ['node', 'npm']) symlinkSync(join(nodeFolder, name), join(folder, name));
  symlinkSync('/bin/sh', join(folder, 'sh'));
  return folder;
}

async function proveStart(clone: string) {
  process.chdir(clone);
  // With --version the command ends where it would have begun to serve. npm passes no signal on
  // under every shell, so the server that has to be stopped again is started directly.
  run(clone, 'npm', 'start', '--', '--version');
  const server = await spawnListener('node', ['dist/cli/main.js', 'serve', '--port', '0']);
  const { trials, downloaded } = await playDemo(server.url).finally(server.stop);
  process.chdir(CHECKOUT);
  assert.equal(downloaded.match(/,solved,true,true,/g)?.length, trials);
}

async function proveWithoutCompiler(folder: string, tarball: string, nodeFolder: string) {
  const [started, installed] = [join(folder, 'started'), join(folder, 'installed')];
  for (const clone of [started, installed]) run(folder, 'git', 'clone', CHECKOUT, clone);
  process.env.PATH = barePath(join(folder, 'bin'), nodeFolder);

  await proveStart(started);
  // npm leaves this out whenever it rewrites the lock file, and then needs Python: npm/cli#9837.
  assert.match(
    readFileSync(join(installed, 'package-lock.json'), 'utf8'),
    /"gypfile": false/,
    'Put "gypfile": false back into the entry of better-sqlite3-13 in package-lock.json.',
  );
  run(installed, 'npm', 'install');
  await proveStart(installed);
  await prove(join(folder, 'bare-from-pack'), tarball);
  const version = run(folder, 'node', '--version').trim();
  console.log(`Started and installed without Python or a compiler, on Node ${version}.`);
}

await inScratchFolder(async (folder) => {
  const npm = run(folder, 'npm', '--version').trim();
  offerBuiltDriver(folder);
  const packed = run(CHECKOUT, 'npm', 'pack', '--silent', '--pack-destination', folder);
  const tarball = join(folder, packed.trim().split('\n').at(-1)!);
  await prove(join(folder, 'from-pack'), tarball);
  const allowGit = Number.parseInt(npm, 10) >= 12 ? ['--allow-git=all'] : [];
  await prove(join(folder, 'from-git'), `git+${pathToFileURL(CHECKOUT).href}`, ...allowGit);
  console.log(
    `Installed and used from npm pack and from git, on Node ${process.version} with npm ${npm}.`,
  );

  const currentNode = IS_CURRENT_NODE ? process.execPath : process.env.HANOI_LAB_CURRENT_NODE;
  if (currentNode) await proveWithoutCompiler(folder, tarball, dirname(currentNode));
  else console.log('Not tried without a compiler: set HANOI_LAB_CURRENT_NODE to a Node 22.14+.');
});
