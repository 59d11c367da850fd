import { readFileSync } from 'node:fs';
import { ParameterType } from 'jspsych';
import { expect, test, vi } from 'vitest';
import { info, PLUGIN_SETTINGS } from '../../../client/plugin/info.ts';
import { VERSION } from '../../../lab/package-files.ts';

// jsPsych writes to `window` as it loads.
vi.hoisted(() => vi.stubGlobal('window', {}));

const [parameterSource, dataSource] = readFileSync('client/plugin/info.ts', 'utf8').split(
  '  data: {',
);

function documentedRows(heading: string) {
  const section = readFileSync('docs/plugin.md', 'utf8')
    .split(`## ${heading}\n`)[1]!
    .split('\n#')[0]!;
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

const commentOn = (name: string, source: string) =>
  new RegExp(`/\\*\\* (.*) \\*/\\n +${name}:`).exec(source)![1];

const typeOf = (field: { type: ParameterType; array?: boolean }) =>
  ParameterType[field.type].toLowerCase() + (field.array ? ' array' : '');

test('the docs list every parameter that is not a setting as it is declared', () => {
  const settings = Object.fromEntries(PLUGIN_SETTINGS);
  expect(documentedRows('Parameters')).toEqual(
    Object.entries(info.parameters)
      .filter(([name]) => !(name in settings))
      .map(([name, field]) => [
        `\`${name}\``,
        typeOf(field),
        field.default === undefined ? 'required' : `\`${JSON.stringify(field.default)}\``,
        commentOn(name, parameterSource!),
      ]),
  );
});

test('the docs list every data field as it is declared', () => {
  expect(documentedRows('Data')).toEqual(
    Object.entries(info.data).map(([name, field]) => [
      `\`${name}\``,
      typeOf(field),
      commentOn(name, dataSource!),
    ]),
  );
});

test("the plugin has the package's version", () => {
  expect(info.version).toBe(VERSION);
});
