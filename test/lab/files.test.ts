import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { namedPaths } from '../../core/study/file/named-files.ts';
import { FILE_LIMITS } from '../../core/study/files.ts';
import type { StudyError } from '../../core/study/parse.ts';
import { withDatabase } from '../../db/database.ts';
import { readDesign, readStudyFile, readStudyFiles } from '../../lab/study-files.ts';
import { startLab } from '../support/lab.ts';
import { jobResult } from '../support/researcher.ts';
import { scratchFile, scratchFolder } from '../support/scratch.ts';

/** Gives the path of its study.yaml. */
function folderWith(files: Record<string, string>) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return join(folder, 'study.yaml');
}

function mistakesIn(file: string) {
  try {
    readStudyFile(file, () => {});
    return [];
  } catch (error) {
    return (error as StudyError).mistakes.map(({ line, message }) => `${line}: ${message}`);
  }
}

const STUDY = `id: own
title: Own task
consent: '![Our logo](<our logo.svg>)'
conditions:
  - name: quiet
  - { name: loud, instructions: '![A beep](./sounds/beep.wav)' }
blocks:
  - { name: faces, task: tasks\\faces.js, files: [faces/] }
`;
const FILES = {
  'study.yaml': STUDY,
  'our logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  'sounds/beep.wav': 'beep',
  'tasks/faces.js': 'export default () => []',
  'faces/a.png': 'a',
  'faces/more/b.JPG': 'b',
  'faces/Thumbs.db': 'not a picture',
  'faces/.hidden.png': 'hidden',
};

test('Markdown names a file in any of its ways, but not in code or by an address', () => {
  const markdown = [
    '![a](a.png "Title") ![b](<b b.png>) ![c](c%20(1).png) ![d][ref] `![e](e.png)` \\![f](f.png)',
    '![g](/g.png) ![h](https://example.org/h.png) ![i](data:image/png;base64,AA) [link](j.png)',
    '[Ref]: d.png',
  ].join('\n\n');
  const source = JSON.stringify({ debrief: markdown, interrupt: { task: 'blank' } });
  expect(namedPaths(source)).toEqual(['a.png', 'b b.png', 'c (1).png', 'd.png']);
});

test('each file that is missing, outside, too large or of the wrong kind is named at its line', () => {
  const file = folderWith({
    'study.yaml': `id: own
title: Own task
instructions: |
  Look.

  ![A tower](towr.png)
  ![A page](page.html)
blocks:
  - { name: a, task: tasks/none.js }
  - { name: b, task: ../outside.js }
  - { name: c, task: link.js }
  - { name: d, task: tower.png }
  - { name: e, task: fine.js, files: [large.wav] }
  - { name: f, task: fine.js, files: [page.html] }
  - { name: g, task: fine.js, files: [many] }
  - { name: h, instructions: Rest., files: [tower.png] }
`,
    'tower.png': 'x',
    'page.html': 'x',
    'fine.js': 'x',
    'large.wav': 'x',
    ...Object.fromEntries(
      Array.from({ length: FILE_LIMITS.count + 1 }, (_, at) => [`many/${at}.png`, 'x']),
    ),
  });
  symlinkSync(scratchFile('elsewhere.js', 'x'), join(dirname(file), 'link.js'));
  truncateSync(join(dirname(file), 'large.wav'), FILE_LIMITS.bytes + 1);
  expect(mistakesIn(file)).toEqual(
    [
      /^6: There is no file "towr.png". Did you mean "tower.png"\?/,
      /^7: "page.html" cannot be shown/,
      /^9: There is no file "tasks\/none.js". Put it at /,
      /^10: "..\/outside.js" must be in the study file's folder/,
      /^11: "link.js" links to outside/,
      /^12: A task is a JavaScript file/,
      /^13: "large.wav" is over the limit of 5 MB/,
      /^14: "page.html" is not a kind of file/,
      /^15: The study has more files than the limit of 500/,
      /^16: "files" is for a task/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a study file of the first release opens, though its pictures could never be shown', () => {
  const file = folderWith({
    'study.yaml': `id: old
title: Old
instructions: '![a](gone.png) ![b](../logo.bmp) ![c](tower.png)'
blocks: [{ name: test, problems: [{ disks: 3 }] }]`,
    'tower.png': 'x',
  });
  expect(mistakesIn(file)).toHaveLength(2);
  expect(readDesign(file, () => {}).id).toBe('old');
  const [served] = readStudyFiles([file], join(dirname(file), 'new.db'), () => {});
  expect(Object.keys(served.study.files)).toEqual(['tower.png']);
  expect(served.warning).toMatch(/without some of its pictures.*no file "gone.png"/s);
});

test("a session gets its condition's files, and keeps them when a changed file makes a new version", async () => {
  const file = folderWith(FILES);
  const lab = await startLab([], { studies: [file] });
  const fetched = (address: string) => fetch(new URL(address, `${lab.url}/s/own`));
  const start = () => lab.start('own', { consented_version: 1 });
  const sessions = [await start(), await start()];
  const [quiet, loud] = ['quiet', 'loud'].map(
    (name) => sessions.find(({ condition }) => condition === name).content,
  );
  const ofTask = ['faces/a.png', 'faces/more/b.JPG', 'tasks/faces.js'];
  expect(Object.keys(quiet.file_addresses)).toEqual(ofTask);
  const beep = loud.file_addresses['sounds/beep.wav'];
  expect(loud.instructions_html).toEqual([
    `<p><audio controls src="${beep}" aria-label="A beep"></audio></p>`,
  ]);

  const page = (await lab.call('GET', '/s/own')).text;
  const logo = await fetched(/\.\.\/files\/\w+\.svg/.exec(page)![0]);
  const task = await fetched(quiet.file_addresses['tasks/faces.js']);
  expect(logo.headers.get('content-security-policy')).toMatch(/^sandbox;/);
  expect(task.headers.get('content-type')).toMatch(/^text\/plain/);
  expect((await fetched(beep.replace('.wav', '.html'))).status).toBe(404);

  writeFileSync(join(dirname(file), 'sounds/beep.wav'), 'boop');
  await expect.poll(() => lab.logged.join()).toContain('get version 2');
  const { versions } = (await lab.admin('GET', '/studies/own/versions')).body;
  expect(versions[1].source).toBe(versions[0].source);
  expect(await (await fetched(beep)).text()).toBe('beep');
  const changed = await fetched(`../files/${versions[1].files['sounds/beep.wav'].hash}.wav`);
  expect(await changed.text()).toBe('boop');
});

test('uploaded files are saved with a study, stay through its edits, and go with it', async () => {
  const lab = await startLab([]);
  async function upload(name: string, body: string | Uint8Array) {
    const headers = { authorization: `Bearer ${lab.token}` };
    const address = `${lab.url}/api/admin/files?name=${name}`;
    return (await fetch(address, { method: 'POST', headers, body })).json();
  }
  const source = 'id: own\ntitle: Own\nblocks: [{ name: a, task: a.js }]\n';
  const add = (files?: object) => lab.admin('POST', '/studies', { source, files });
  const revise = async (body: object) =>
    (await lab.admin('POST', '/studies/own/versions', body)).body.version;

  expect((await upload('a.html', 'x')).message).toContain('not a kind of file');
  expect((await upload('a.png', new Uint8Array(FILE_LIMITS.bytes + 1))).code).toBe('too_large');
  expect((await add()).body.message).toContain(':3:27: There is no file "a.js". Upload it');
  const unknown = { 'a.js': { hash: 'f'.repeat(64), bytes: 3 } };
  expect((await add(unknown)).body.message).toContain('Upload it again');
  expect((await add({ 'a.js': await upload('a.js', 'one') })).body.version).toBe(1);
  const files = { 'a.js': await upload('a.js', 'two') };
  expect(await revise({ source, files, base_version: 1 })).toBe(2);
  expect(await revise({ source: `${source}debrief: Bye\n`, base_version: 2 })).toBe(3);
  const { content } = await lab.start('own');
  expect(content.file_addresses['a.js']).toContain(files['a.js'].hash);

  await jobResult(lab, 'DELETE', '/studies/own?confirm=own');
  const left = withDatabase(lab.db, { mode: 'read' }, (db) => db.sql('SELECT 1 FROM files').all());
  expect(await left).toEqual([]);
});
