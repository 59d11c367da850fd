import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parseStudy } from '../../core/study/parse.ts';
import * as library from '../../index.ts';
import { VERSION } from '../../lab/package-files.ts';
import { hanoiLab } from '../support/cli.ts';
import { PILOT, startLab } from '../support/lab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { REFERENCE_TABLES } from './reference-tables.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const blocksIn = (page: string, language: string) =>
  Array.from(
    read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')),
    ([, block]) => block,
  );

test.each(PAGES.filter((page) => read(page).includes('<!-- table:')))(
  "%s has the source's tables",
  async (page) => {
    const filled = read(page).replace(
      /(<!-- table: (\S+) -->\n).*?(<!-- end -->)/gs,
      (_, open, name, end) => `${open}\n${REFERENCE_TABLES[name].trim()}\n\n${end}`,
    );
    await expect(filled).toMatchFileSnapshot(join(ROOT, page));
  },
);

test("openapi.json is the server's own description", async () => {
  const { body } = await (await startLab()).call('GET', '/api/openapi.json');
  await expect(`${JSON.stringify(body, null, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, 'docs/openapi.json'),
  );
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const slugsIn = (file: string) =>
    Array.from(read(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  // Code that shows how to write a link is no link.
  const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, '');
  const broken = Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).filter(
    ([, path, slug]) => {
      const target = path === '' ? page : join(dirname(page), path);
      return !existsSync(join(ROOT, target)) || (slug !== '' && !slugsIn(target).includes(slug));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the recruiting examples are valid', () => {
  const types = blocksIn('docs/recruiting.md', 'yaml').map(
    (block) => parseStudy(PILOT + block).recruiter.type,
  );
  expect(types).toEqual(['prolific', 'sona', 'mturk', 'connect', 'survey', 'lab']);
});

test("the first study's commands run as written", async () => {
  const cwd = scratchFolder();
  const commands = blocksIn('docs/first-study.md', 'sh').flatMap((block) =>
    block.trim().split('\n'),
  );
  for (const [, name, ...args] of commands.map((command) => command.split(' '))) {
    if (name === 'serve') {
      const lab = await startLab([], {
        db: join(cwd, 'hanoi-lab.db'),
        studies: [join(cwd, args[0])],
      });
      await (await lab.start('feedback', { consented_version: 1 })).finish();
      continue;
    }
    const { code, stderr } = await hanoiLab([name, ...args], { cwd });
    expect(code, stderr).toBe(0);
    if (name === 'init')
      writeFileSync(join(cwd, 'study.yaml'), blocksIn('docs/first-study.md', 'yaml')[0]);
  }
  expect(readFileSync(join(cwd, 'trials.csv'), 'utf8').trim().split('\n')).toHaveLength(6);
});

test('the library page names every export, and its example prints what it says', () => {
  const named = Array.from(read('docs/library.md').matchAll(/^\| `(\w+)/gm), ([, name]) => name);
  expect(named.toSorted()).toEqual(Object.keys(library).toSorted());
  const [example] = blocksIn('docs/library.md', 'js');
  const env = { ...process.env, FORCE_COLOR: '0' };
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', example], {
      cwd: ROOT,
      env,
      encoding: 'utf8',
    }),
  ).toBe('true\n[]\n');
});

test("the README names every command, and each one's help has an example", async () => {
  const commands = Array.from(
    (await hanoiLab(['--help'])).stdout.matchAll(/^ {2}(\w+) \[options]/gm),
    ([, name]) => name,
  );
  expect(commands.length).toBeGreaterThanOrEqual(13);
  for (const name of commands) {
    expect(read('README.md')).toContain(`\`${name}\``);
    expect((await hanoiLab([name, '--help'])).stdout).toContain(`Examples:\n  hanoi-lab ${name}`);
  }
});

test('the citation has the version of the package', () => {
  expect(read('CITATION.cff')).toContain(`\nversion: ${VERSION}\n`);
});
