import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const BUNDLES = ['dist', ...readdirSync('dist/public').map((page) => `dist/public/${page}`)];

test.each(BUNDLES)('%s ships the licence of all it bundles', (folder) => {
  const [, ...entries] = readFileSync(`${folder}/licenses.txt`, 'utf8').split(/^## (?=\S+ - \d)/m);
  expect(entries.length).toBeGreaterThan(1);
  // The official plugins are part of jsPsych, whose own entry has their licence.
  const bare = entries.filter(
    (entry) => !entry.startsWith('@jspsych/') && !/copyright/i.test(entry),
  );
  expect(bare).toEqual([]);
});
