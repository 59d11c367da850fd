import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { VARIATION_NAMES } from '../../../core/study/variations.ts';
import { fill } from '../../../core/texts/fill.ts';
import {
  ALL_ENGLISH,
  TEXT_GROUPS,
  textsFor,
  visitTextsFor,
  type Texts,
} from '../../../core/texts/texts.ts';
import { VARIATION_TEXTS } from '../../../core/texts/variations.ts';

const placeholdersOf = (texts: Texts) =>
  Object.fromEntries(
    Object.entries(texts).map(([key, text]) => [key, (text.match(/\{\w+\}/g) ?? []).toSorted()]),
  );

test.each(['de', 'es', 'fr'])('%s has every text, with the same placeholders', (language) => {
  const texts = { ...textsFor(language, {}, TEXT_GROUPS), ...visitTextsFor(language) };
  expect(placeholdersOf(texts)).toEqual(placeholdersOf(ALL_ENGLISH));
});

test("a variation's words come only with it, and take no other text's key", () => {
  const keysWith = (names) => Object.keys(textsFor('en', {}, names)).length;
  const own = VARIATION_NAMES.map((name) => Object.keys(VARIATION_TEXTS[name].en).length);
  expect(keysWith(VARIATION_NAMES)).toBe(own.reduce((sum, count) => sum + count, keysWith([])));
});

test('a regional language takes its base, and any other takes English', () => {
  expect(textsFor('de-AT', {}).continue).toBe('Weiter');
  expect(textsFor('ar', { goal: 'الهدف' })).toMatchObject({ goal: 'الهدف', continue: 'Continue' });
});

test('filling in leaves unknown placeholders, and never fills a value', () => {
  expect(fill('{a} {b} {constructor}', { a: '{b}$&', b: 0 })).toBe('{b}$& 0 {constructor}');
});

test('each variation has its file in the plugin, where the bundler finds it by name', () => {
  const files = readdirSync('client/plugin/variations').filter((file) => file.endsWith('.ts'));
  expect(files.toSorted()).toEqual(VARIATION_NAMES.map((name) => `${name}.ts`).toSorted());
});
