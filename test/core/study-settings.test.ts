// Each test walks the table of settings, so it covers a new entry too.
import { describe, expect, test } from 'vitest';
import { studyJsonSchema } from '../../core/study/file/schema.ts';
import { parseStudy } from '../../core/study/parse.ts';
import { SETTING_ENTRIES } from '../../core/study/settings.ts';

const LEVELS = ['study', 'block', 'problem', 'condition', 'conditionBlock'];

function problemWith({ study, block, problem, condition, conditionBlock }) {
  const file = {
    id: 'a',
    title: 'A',
    attempts: 20,
    ...study,
    blocks: [{ name: 'test', ...block, problems: [{ disks: 3, ...problem }] }],
    conditions: [{ name: 'only', ...condition, blocks: { test: { ...conditionBlock } } }],
  };
  return parseStudy(JSON.stringify(file)).conditions[0].blocks[0].problems[0];
}

function otherThanDefault(setting) {
  if (setting.kind === 'list') return [setting.of.min];
  if (setting.kind === 'section') {
    const fields = Object.entries(setting.fields);
    return Object.fromEntries(fields.map(([key, field]) => [key, otherThanDefault(field)]));
  }
  return {
    number: setting.default === setting.max ? setting.min : setting.max,
    switch: !setting.default,
    choice: setting.options?.find((option) => option !== setting.default),
    seconds: 12.5,
    count: setting.default === setting.min ? setting.max : setting.min,
    moves: 9,
    state: 'ABB',
  }[setting.kind];
}

const schema = studyJsonSchema();

describe.each(SETTING_ENTRIES)('%s', (name, setting) => {
  const other = otherThanDefault(setting);

  test('is inherited from each level, and the next level can set it back', () => {
    LEVELS.forEach((level, index) => {
      const given = { [level]: { [name]: other } };
      expect(problemWith(given)[name], level).toEqual(other);
      const next = LEVELS[index + 1];
      if (!next) return;
      const setBack = { ...given, [next]: { [name]: setting.default } };
      expect(problemWith(setBack)[name], next).toBe(setting.default);
    });
  });

  test('has its label, help and default in the JSON Schema', () => {
    const { title, description } = schema.properties.blocks.items.properties[name];
    expect(title).toBe(setting.label);
    expect(description).toContain(setting.help);
    expect(description).toContain(`Default: ${setting.default ?? '`none`'}`);
  });
});

describe('a setting that is a section', () => {
  function mistakesIn(line: string) {
    try {
      parseStudy(`id: a\ntitle: A\n${line}\nblocks: [{ name: b, problems: [{ disks: 3 }] }]`);
    } catch (error) {
      return error.mistakes;
    }
  }

  test('gets the defaults of its keys, and is replaced whole', () => {
    const { interrupt } = problemWith({
      study: { interrupt: { after_moves: [2], task: 'arithmetic' } },
      block: { interrupt: { after_moves: [4] } },
    });
    expect(interrupt).toMatchObject({ after_moves: [4], duration_s: 10, task: 'blank' });
  });

  test.each([
    ['secondary: tones', 1, 'Perhaps you mean { task: tones }'],
    ['secondary: { every_s: 2 }', 1, '"task" is missing'],
    ['secondary: { task: tone }', 14, '"task" cannot be "tone"'],
    ['secondary: { task: tones, evry_s: 2 }', 27, 'every_s'],
    ['interrupt: { after_moves: [2, 0] }', 31, 'Entry 2 of "after_moves" must be at least 1'],
  ])('%s is named at its own key', (line, column, words) => {
    expect(mistakesIn(line)).toEqual([
      expect.objectContaining({ line: 3, column, message: expect.stringContaining(words) }),
    ]);
  });
});
