import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseStudy, StudyError } from '../../core/study/parse.ts';
import { readStudyFile } from '../../lab/study-files.ts';
import { PILOT } from '../support/lab.ts';
import { scratchFile } from '../support/scratch.ts';

function mistakesIn(source: string) {
  try {
    parseStudy(source);
  } catch (error) {
    if (error instanceof StudyError)
      return error.mistakes.map(({ line, message }) => `${line}: ${message}`);
    throw error;
  }
  return [];
}

describe('files as people save them', () => {
  const titled = PILOT.replace('Pilot study', 'Étude – Türme');
  test.each([
    ['a byte-order mark', `\uFEFF${titled}`],
    ['CRLF', titled.replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\uFEFF${titled}`, 'utf16le')],
    ['Windows-1252', Buffer.from(titled.replace('–', '\x96'), 'latin1')],
    ['lower-case states', titled.replace('AAA, goal: CCC', 'aaa, goal: ccc')],
    ['quoted numbers', titled.replace('120', '"120"').replace('pegs: 4', "pegs: '4'")],
    ['an exponent', titled.replace('120', '1.2E+02')],
    [
      'no-break spaces from a web page',
      titled.replaceAll('  ', '\u00A0 ').replace('id: ', 'id:\u00A0'),
    ],
    ['a decimal comma', titled.replace('120', '120,0')],
    ['an empty description', `${titled}description:\n`],
    [
      'comments',
      titled.replace('120', '120 #two minutes').replace('Türme', 'Türme # a draft\n#more'),
    ],
    ['nulls', `${titled}consent: null\nmax_participants: ~\n`],
  ])('%s', (name, content) => {
    const path = scratchFile('study.yaml', content);
    const told: string[] = [];
    expect(readStudyFile(path, (line) => told.push(line)).study).toEqual(parseStudy(titled));
    const encoding = /UTF-16|Windows-1252/.exec(name)?.[0];
    expect(told).toEqual(
      encoding
        ? [
            `warning: ${path}: This is not UTF-8, so it is read as ${encoding}. If "title: Étude – Türme" looks wrong, save the file as UTF-8.`,
          ]
        : [],
    );
  });

  test.each([
    ['Windows-1251', 'c1e0f8edff'],
    ['KOI8-R', 'e2c1dbced1'],
    ['Windows-1253', 'd0fdf1e3eff2'],
    ['Windows-1255', 'eee2e3ec'],
    ['GBK', 'babac5b5cbfe'],
  ])('%s is refused at the garbled line', (_, title) => {
    const letters = Buffer.from(title, 'hex').toString('latin1');
    const path = scratchFile(
      'study.yaml',
      Buffer.from(PILOT.replace('Pilot study', letters), 'latin1'),
    );
    expect(() => readStudyFile(path, () => {})).toThrow(/:3:8: This text is garbled.*UTF-8/);
  });

  test('accents and signs that belong together are not taken for garbling', () => {
    const title = 'Größe, créée, ação, jäääär, þýðing, «¿¡Él!?» ±½°';
    expect(parseStudy(PILOT.replace('Pilot study', title)).title).toBe(title);
  });

  test('words stay as typed, and yes means true only where a switch is meant', () => {
    const study = parseStudy(
      `${PILOT}fullscreen: Yes\nrecruiter: { type: Prolific, completion_code: 00712e3 }\nquestions_after: [{ id: a, text: A, choices: [no, 1.0, 007] }]`,
    );
    expect(study).toMatchObject({
      fullscreen: true,
      recruiter: { completion_code: '00712e3' },
      questions_after: [{ choices: ['no', '1.0', '007'] }],
    });
  });

  test('aliases repeat a list of problems', () => {
    const study = parseStudy(
      'id: a\ntitle: A\nblocks:\n- { name: pre, problems: &both [{ disks: 3 }] }\n- { name: post, problems: *both }',
    );
    expect(study.conditions[0].blocks.map(({ problems }) => problems[0].goal)).toEqual([
      'CCC',
      'CCC',
    ]);
  });

  test('a language brings its direction', () => {
    expect(
      ['he', 'ar-EG', 'de_CH'].map((tag) => parseStudy(`${PILOT}language: ${tag}`).direction),
    ).toEqual(['rtl', 'rtl', 'ltr']);
  });
});

describe('mistakes', () => {
  test('are all reported at once, each with its line and a fix', () => {
    expect(
      mistakesIn(`id: pilot
titel: Pilot
feedback: evry-move
blocks:
  - name: test
    problems:
      - { disks: three }
      - { start: AAA, goal: CC }
      - { strat: AAA, goal: AAA }
      - { disks: 3, move_limit: 6 }
      - { disks: 11 }
  - problems: [{ disks: 2 }]
`),
    ).toEqual([
      '2: "titel" is not a key that belongs here. Did you mean "title"?',
      '3: "feedback" cannot be "evry-move". Did you mean "every-move"?',
      '7: "disks" must be a number, without a unit, not "three".',
      '8: The start AAA has 3 disks but the goal CC has 2: write one letter for every disk in both.',
      '9: The start and the goal are both AAA, so there is nothing to solve. Change one.',
      '9: "strat" is not a key that belongs here. Did you mean "start"?',
      '10: The move limit of 6 is below the 7 moves that AAA to CCC needs. Raise it, or write a multiple such as 1.5x.',
      '11: 11 disks are too many: the limit with 3 pegs is 10 disks.',
      '12: "name" is missing. Add it: Names the block in exports.',
    ]);
  });

  test('text that is not indented is said to need it', () => {
    expect(mistakesIn(`${PILOT}consent: |\nDo you agree?\ndebrief: Bye`)).toEqual([
      expect.stringMatching(/^11: .*indent it further/),
    ]);
  });

  test.each([
    ['planning_s: 120', 'leaves no time to move'],
    ['conditions: [{ name: a, time_limit_s:30 }]', 'needs a space after its colon'],
    ['questions_after: [{ id: a, text: Left, or right? }]', '"or right?" stands alone'],
    ['questions_after: [{ id: a, text: Q, choices: [under 10,000, more] }]', 'before "000"'],
    ['consent: Approval #2024-17. You may leave.', 'cut off at the #'],
    ['instructions:\n  - Note: one disk at a time', 'quotes around any that has a colon'],
    ['recruiter: lab', 'Perhaps you mean { type: lab }.'],
    ['conditions: [control]', 'Perhaps you mean { name: control }.'],
    ['recruiter: { type: survey, return_url: "https://example.org/?g={group}" }', 'never filled'],
    ['recruiter: { type: prolific, completion_code: "https://example.org" }', 'not a code'],
    [
      'recruiter: { type: open, completion_code: SAME1, declined_code: SAME1 }',
      '"declined_code" gives',
    ],
    ['pass_streak: 2', 'Raise "attempts"'],
    ['pause_s: 1,500', 'must be a number'],
    ['language: German', 'not a language tag'],
    ['texts: { contnue: Weiter }', 'Did you mean "continue"?'],
    ['texts: { continue: "{name}" }', '{name} is never filled in'],
    ['conditions: [{ name: a }, { name: a }]', '"a" is used for two conditions'],
    ['conditions: [{ name: a, blocks: { tset: { pause_s: 1 } } }]', 'Did you mean "test"?'],
    ['comprehension: [{ text: Q, choices: [one, two], answer: tow }]', 'Did you mean "two"?'],
    ['questions_after: [{ id: a, text: Q, type: choice }]', 'needs "choices"'],
    ['recruiter: { type: sona }', 'Add "return_url"'],
    ['recruiter: { type: survey, return_url: "javascript:alert(1)" }', 'starts with https://'],
    [
      'debrief: Your code is SECRET99.\nrecruiter: { type: prolific, completion_code: SECRET99 }',
      'gives the completion_code away',
    ],
    ['consent: yes', 'agree to the word "yes"'],
    ['consent: Caf\uFFFD', 'This text is garbled'],
    ["debrief: 'That's all'", 'An apostrophe ends this text early'],
    ["debrief: 'The players' turn'", 'An apostrophe ends this text early'],
    ["questions_after: [{ id: a, text: 'What's next?' }]\npause_s: 1", 'An apostrophe'],
    ['debrief: "Press "Next" now"', 'A quotation mark ends this text early'],
    ["debrief: 'Thanks\npause_s: 1\nconsent: 'Agree?'", "The ' that starts this text is never"],
    ['debrief: "Thanks\npause_s: 1\n', 'The " that starts this text is never closed'],
    ['device: { min_width_px: 300\n\npause_s: 1', 'This { is never closed'],
    ['conditions: [{ name: a }, { name: b }\npause_s: 1', 'This [ is never closed'],
    ['   order: shuffled', 'not in line with the keys above it'],
    ['     order: shuffled', 'Remove a space'],
    ['\torder: shuffled', 'indented with a tab'],
    ['```', 'marks code in a chat'],
    ['---\npause_s: 1', 'multiple documents. A file holds one study'],
    ['title: Again', 'Remove one of the two'],
    ['debrief: Note: thanks', 'put quotes around text that has a colon'],
  ])('%s', (line, fix) => {
    expect(mistakesIn(PILOT + line)).toEqual([expect.stringMatching(/^10: /)]);
    expect(mistakesIn(PILOT + line)[0]).toContain(fix);
  });

  test.each([
    'consent:',
    'consent: |',
    'consent: >-\n\n',
    'consent: ""',
    "consent: ' '",
    'consent: # to come',
    'consent: |\n#  Do you agree?',
    'conditions:',
    'questions_before:',
    'comprehension:',
    'recruiter:',
    'instructions:',
    'max_participants:',
    'time_limit_s:',
    'withdrawal:',
    'recruiter: { type: open, completion_code: }',
    'conditions: [{ name: a, feedback: }]',
    'texts: { continue: "" }',
    '    order:',
  ])('%j is not taken for a key that was left out', (line) => {
    expect(mistakesIn(PILOT + line)).toEqual([expect.stringMatching(/^10: "\w+" is empty/)]);
  });

  test('an empty key that is needed is reported once', () => {
    expect(mistakesIn(PILOT.replace('Pilot study', ''))).toEqual([
      expect.stringMatching(/^3: "title" is empty/),
    ]);
  });

  test.each(['', 'just words', '- a list', 'a: &x [*x]', 'a: *none', '? [a]\n: b', '__proto__: x'])(
    '%j is a mistake, not a crash',
    (source) => {
      expect(mistakesIn(source)).not.toEqual([]);
    },
  );

  test('no value anywhere makes the reader crash', () => {
    const keys = fc.constantFrom(
      'id',
      'blocks',
      'problems',
      'name',
      'generate',
      'conditions',
      'recruiter',
      'texts',
      'move_limit',
      'subgoal',
      'constructor',
      'device',
      'questions_after',
    );
    const junk = fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
    fc.assert(
      fc.property(junk, junk, junk, (inStudy, inBlock, inProblem) => {
        const study = {
          id: 'a',
          title: 'A',
          blocks: [{ name: 'b', problems: [{ disks: 2, ...inProblem }], ...inBlock }],
          ...inStudy,
        };
        for (const mistake of mistakesIn(JSON.stringify(study, null, 1)))
          expect(mistake).not.toContain('undefined');
      }),
      { numRuns: 200 },
    );
  });
});

describe('the starter', () => {
  const starter = readFileSync('studies/starter.yaml', 'utf8');
  // A setting that is switched off, with the lines under it.
  const settings = [...starter.matchAll(/^ *#[a-z-].*\n(#( {2}.*)?\n)*/gm)];
  const switchedOn = (setting: string, remainder: string) =>
    starter.replace(setting, setting.replace(/^( *)#/gm, `$1${remainder}`));

  test('has settings that work once their # is removed', () => {
    expect(settings.length).toBeGreaterThan(12);
    for (const [setting] of settings)
      expect(parseStudy(switchedOn(setting, '')), setting).not.toEqual(parseStudy(starter));
  });

  test('with a space left in place of the #, is faulted at that line', () => {
    for (const { 0: setting, index } of settings) {
      const line = starter.slice(0, index).split('\n').length;
      expect(mistakesIn(switchedOn(setting, ' ')), setting).toEqual([
        `${line}: This line is not in line with the keys above it. Remove a space at its start.`,
      ]);
    }
  });
});
