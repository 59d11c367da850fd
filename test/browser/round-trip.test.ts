// Each recruiter's whole trip: the link that the researcher is given, filled in as that recruiter
// does, a session, and the return. A server on loopback stands in for the recruiter.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { FrameLocator, Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { hanoiLab } from '../support/cli.ts';
import { startLab } from '../support/lab.ts';
import { see, studyOf, type, useChromium } from '../support/participant.ts';

const newVisitor = useChromium();
const PID = '5f3a9c0e7b1d2a4c6e8f0a1b';

async function startRecruiter() {
  const recruiter = { url: '', page: '', returns: [] as Record<string, string>[] };
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url!, recruiter.url);
    const fields = new URLSearchParams(search);
    if (pathname === '/return') recruiter.returns.push(Object.fromEntries(fields));
    response.setHeader('content-type', 'text/html');
    response.end(pathname === '/' ? recruiter.page : 'Credited');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  recruiter.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return recruiter;
}

/** `settings` says STAND_IN for the recruiter's address. */
async function setUp(settings: object) {
  const recruiter = await startRecruiter();
  const section = JSON.stringify(settings).replaceAll('STAND_IN', recruiter.url);
  const lab = await startLab([studyOf('{ disks: 2 }', `recruiter: ${section}`)]);
  const { stdout } = await hanoiLab(['check', lab.files[0]!, '--url', lab.url]);
  const [link] = new RegExp(`${lab.url}\\S+`).exec(stdout)!;
  const page = await newVisitor();
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1' && hostname !== 'localhost',
    (route) => route.abort(),
  );
  return { recruiter, lab, link, page };
}

async function play(
  page: Page,
  within: Page | FrameLocator = page,
  buttons = ['Continue', 'Continue', 'Start'],
) {
  for (const name of buttons) await within.getByRole('button', { name, exact: true }).click();
  await within.locator('[data-trial]:focus').waitFor();
  await type(page, 'AB AC BC');
  await within.getByText('Your results are saved.').waitFor();
}

const framing = (link: string) => `<iframe src="${link}" width="900" height="650"></iframe>
<script>addEventListener('message', ({ data }) => fetch('/return?' + new URLSearchParams(data)))</script>`;

const prolificLink = (link: string, wave: number) =>
  link
    .replace('{{%PROLIFIC_PID%}}', PID)
    .replace('{{%STUDY_ID%}}', `study${wave}`)
    .replace('{{%SESSION_ID%}}', `submission${wave}`);

test.each([
  {
    settings: { type: 'prolific', return_url: 'STAND_IN/return?cc=C0DE1&for={SESSION_ID}' },
    fill: (link: string) => prolificLink(link, 1),
    id: PID,
    returned: { cc: 'C0DE1', for: 'submission1' },
  },
  {
    settings: { type: 'sona', return_url: 'STAND_IN/return?credit_token=t&survey_code=XXXX' },
    fill: (link: string) => `${link.replace('%SURVEY_CODE%', '4821')}?id=4821`,
    id: '4821',
    returned: { credit_token: 't', survey_code: '4821' },
  },
  {
    settings: { type: 'connect', return_url: 'STAND_IN/return?project={projectId}' },
    fill: (link: string) => `${link}?participantId=C0FFEE&assignmentId=A1&projectId=P1`,
    id: 'C0FFEE',
    returned: { project: 'P1' },
  },
  {
    settings: { type: 'survey', id_param: 'rid', return_url: 'STAND_IN/return?rid={id}' },
    fill: (link: string) => link.replace('{ID}', 'R_1a2B'),
    id: 'R_1a2B',
    returned: { rid: 'R_1a2B' },
  },
  {
    settings: { type: 'open', return_url: 'STAND_IN/return?who={participant}' },
    fill: (link: string) => link,
    id: '',
    returned: { who: expect.stringMatching(/^p\w{9}$/) },
  },
])('from $settings.type and back', async ({ settings, fill, id, returned }) => {
  const { recruiter, lab, link, page } = await setUp(settings);
  recruiter.page = `<a href="${fill(link)}">Take part</a>`;
  await page.goto(recruiter.url);
  await page.getByText('Take part').click();
  await see(page, 'when you are ready');
  expect(await lab.stored('pilot', 'sessions')).toEqual([]);
  await play(page);
  await page.getByText('Return to finish').click();
  await see(page, 'Credited');
  expect(recruiter.returns).toEqual([returned]);
  expect(await lab.stored('pilot', 'sessions', { recruiter_ids: true })).toMatchObject([
    { recruiter_id: id, status: 'finished' },
  ]);
});

test("in a survey tool's frame, which is told of the end and then left", async () => {
  const { recruiter, link, page } = await setUp({
    type: 'survey',
    completion_code: 'C0DE1',
    return_url: 'STAND_IN/return?rid={id}',
    embed_in: ['STAND_IN/'],
  });
  recruiter.page = framing(link.replace('{ID}', 'R_1'));
  await page.goto(recruiter.url);
  await play(page, page.frameLocator('iframe'));
  await expect.poll(() => recruiter.returns).toHaveLength(1);
  await page.frameLocator('iframe').getByText('Return to finish').click();
  await see(page, 'Credited');
  expect(recruiter.returns).toMatchObject([
    { type: 'hanoi-lab:finished', study: 'pilot', code: 'C0DE1' },
    { rid: 'R_1' },
  ]);
});

test('a frame that the study does not allow says what to do', async () => {
  const { recruiter, link, page } = await setUp({ type: 'open' });
  recruiter.page = framing(link);
  await page.goto(recruiter.url);
  await page.frameLocator('iframe').getByText('embed_in').waitFor();
});

test("in MTurk's frame, from the preview to the form", async () => {
  const { recruiter, lab, link, page } = await setUp({ type: 'mturk', embed_in: ['STAND_IN'] });
  const frame = page.frameLocator('iframe');
  recruiter.page = framing(`${link}?assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE&hitId=H1`);
  await page.goto(recruiter.url);
  await frame.getByText('Accept the task to begin').waitFor();
  const host = 'https://www.mturk.com';
  recruiter.page = framing(
    `${link}?assignmentId=A%22%3E%3Cb%3E&hitId=H1&workerId=W1&turkSubmitTo=${host}`,
  );
  await page.reload();
  await play(page, frame);

  // The form can go only to MTurk itself, so the test carries it to the stand-in.
  const [action, fields] = await frame
    .locator('form')
    .evaluate((form: HTMLFormElement) => [form.action, [...new FormData(form)]]);
  await fetch(`${recruiter.url}/return?${new URLSearchParams(fields).toString()}`);
  const [session] = await lab.stored('pilot', 'sessions');
  expect(action).toBe(`${host}/mturk/externalSubmit`);
  expect(recruiter.returns).toContainEqual({ assignmentId: 'A"><b>', code: session!.participant });
});

test('a second wave goes on with an unfinished session, and a third gets no code', async () => {
  const { link, page } = await setUp({ type: 'prolific', completion_code: 'C0DE1' });
  await page.goto(prolificLink(link, 1));
  await page.getByRole('button', { name: 'Continue' }).click();
  await see(page, 'How the puzzle works');
  await page.goto(prolificLink(link, 2));
  await play(page, page, ['Continue', 'Start']);

  await page.goto(prolificLink(link, 3));
  await see(page, 'You have already taken part');
  expect(await page.content()).not.toContain('C0DE1');
  await page.goto(prolificLink(link, 2));
  await see(page, 'C0DE1');
});
