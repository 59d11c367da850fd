import fc from 'fast-check';
import { expect, test } from 'vitest';
import { idFrom, isDoubtfulId, normaliseId } from '../../core/recruiters/ids.ts';
import { isOtherSubmission, parseLink, recruiterIdIn } from '../../core/recruiters/link.ts';
import { keptParamNames, recruiterLink, RECRUITERS } from '../../core/recruiters/recruiters.ts';
import { parseStudy } from '../../core/study/parse.ts';

test.each([
  '?id=4821?id=4821',
  '?id=4821&id=4821',
  '?id=%SURVEY_CODE%?id=4821',
  '?id=4821&id=undefined',
  '?id=4821?utm_source=mail',
  '?site=a?id=4821',
  '?site=a&amp;id=4821',
  '?ID=4821',
  '?ID=other&id=4821',
  '?id=４８２１',
  '?id=٤٨٢١',
  '?id=४८२१',
  '?id=%E2%80%8B4821%C2%A0%0D%0A',
])('the link %s has the ID 4821', (query) => {
  expect(recruiterIdIn(parseLink(query, 'id'), 'id')).toBe('4821');
});

test.each([
  '',
  '?id=',
  '?id=undefined',
  '?id=null',
  '?id=NaN',
  '?id=None',
  '?id=[object Object]',
  '?id=%257B%257B%2525ID%2525%257D%257D',
  '?id=%E2%80%8B',
  '?id=4821?id=4822',
])('the link %s has no ID', (query) => {
  expect(recruiterIdIn(parseLink(query, 'id'), 'id')).toBeNull();
});

test('an address inside another parameter stays whole', () => {
  expect(parseLink('?id=1&from=https://a.example/?b=c', 'id').from).toBe('https://a.example/?b=c');
});

test.each(['007', 'Nan', 'P 07', 'Müller, J.', 'группа-3', 'a&b=c', 'who?'])(
  'the ID %s is taken as it is',
  (id) => expect(idFrom(id)).toBe(id),
);

test('an ID that has been normalised stays as it is', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(normaliseId(normaliseId(text))).toBe(normaliseId(text));
    }),
  );
});

test.each([
  ['prolific', ['5f3a9c0e7b1d2a4c6e8f0a1b', '5F3A9C0E7B1D2A4C6E8F0A1B'], ['5f3a', 'PROLIFIC_PID']],
  ['sona', ['42', '0042', '1234567'], ['l9.', '4821.', '7', '12345678', 'XXXX']],
  ['survey', ['R_1a2B3c', '7', 'dG9rZW4=', 'ü1'], ['l9.', 'R_1)', '"R_1"', 'a b', 'XXXX', 'N/A']],
  ['lab', ['l9.', 'a b', 'XXXX'], []],
])('which IDs are doubtful at %s', (type, usual, doubtful) => {
  const pattern = RECRUITERS[type].idPattern ?? null;
  expect([...usual, ...doubtful].filter((id) => isDoubtfulId(id, pattern))).toEqual(doubtful);
});

test.each([
  [{ STUDY_ID: 'b', SESSION_ID: 'y' }, true],
  [{ STUDY_ID: 'a', SESSION_ID: 'y' }, true],
  [{ STUDY_ID: 'A', SESSION_ID: 'x?PROLIFIC_PID=1' }, false],
  [{ STUDY_ID: '{{%STUDY_ID%}}' }, false],
])('whether %j is another submission', (params, expected) => {
  const first = { STUDY_ID: 'a', SESSION_ID: 'x' };
  expect(isOtherSubmission(first, params, ['STUDY_ID', 'SESSION_ID'])).toBe(expected);
});

const prolificWith = (id_param: string) =>
  parseStudy(
    JSON.stringify({
      id: 's',
      title: 'S',
      recruiter: { type: 'prolific', completion_code: 'C0DE1', id_param },
      blocks: [{ name: 'b', problems: [{ disks: 2 }] }],
    }),
  ).recruiter;

test("with Prolific's submission as the ID, the link names it once, and the person is kept", () => {
  const recruiter = prolificWith('SESSION_ID');
  expect(recruiterLink('', 's', recruiter)).toBe(
    '/s/s?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}',
  );
  expect(keptParamNames(recruiter)).toContain('PROLIFIC_PID');
});

test("the recruiter's own ID for the study cannot tell people apart", () => {
  expect(() => prolificWith('STUDY_ID')).toThrow('STUDY_ID is the same for everyone');
});
