import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each(readdirSync('dist/public'))('the %s page ships the licence of all it bundles', (page) => {
  const entries = readFileSync(`dist/public/${page}/licenses.txt`, 'utf8').split(/^## /m).slice(1);
  expect(entries.length).toBeGreaterThan(1);
  // The official plugins are part of jsPsych, whose own entry has their licence.
  const bare = entries.filter(
    (entry) => !entry.startsWith('@jspsych/') && !/Copyright/.test(entry),
  );
  expect(bare).toEqual([]);
});
