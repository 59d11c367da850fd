import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ANALYSIS_NAMES } from '../../../analysis/analyses.ts';
import { TABLE_NAMES } from '../../../analysis/tables/tables.ts';
import { checkRole } from '../../../server/admin/permissions.ts';
import { clientOf, PILOT, startLab } from '../../support/lab.ts';
import { jobResult, takePart, TOWERS, type Lab } from '../../support/researcher.ts';

const ID = 'person-5f3a91c07b';
const CODE = 'PAYME4242';
const PAID = `${TOWERS.replace('id_param: id', `id_param: id, completion_code: ${CODE}`)}debrief: Thank you.\n`;
/** The ID as it turns up outside its own field. */
const QUOTED = { type: 'browser_error', message: `Failed at /s/towers?id=${ID.toUpperCase()}` };

async function addMember(lab: Lab, role: string, studies: string[]) {
  const added = await lab.admin('POST', '/members', { name: `The ${role}`, role, studies });
  expect(added.status, added.text).toBe(200);
  return { ...lab, ...clientOf(lab.url, added.body.secret), ...added.body };
}

async function adminRoutes(lab: Lab) {
  const { paths } = (await lab.call('GET', '/api/openapi.json')).body;
  return Object.entries<Record<string, Record<string, string>>>(paths)
    .filter(([path]) => path.startsWith('/api/admin/') && !path.endsWith('/sign-in'))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { 'x-access': access }]) => ({
        method: method.toUpperCase(),
        path: path.replace('/api/admin', ''),
        access,
      })),
    );
}

/** Written out, so that a new route is refused to viewers until someone has thought about it. */
const FOR_VIEWERS = [
  'GET /jobs/{job}',
  'GET /jobs/{job}/result',
  'GET /me',
  'GET /sessions/{session}',
  'GET /studies',
  'GET /studies/{study}',
  'GET /studies/{study}/design',
  'GET /studies/{study}/export',
  'GET /studies/{study}/progress',
  'GET /studies/{study}/sessions',
  'GET /studies/{study}/uploads',
  'POST /sign-out',
  'POST /studies/{study}/analyses',
];

test('every route answers each role as it should, for their own study and for another', async () => {
  const lab = await startLab([PAID, PILOT]);
  const { session } = await takePart(lab, ID);
  const { job } = (await lab.admin('POST', '/studies/towers/analyses?name=summary')).body;
  const named: Record<string, string> = { study: 'towers', session, job };
  // Deleting comes last, and the session's own deletion needs no confirmation.
  const routes = (await adminRoutes(lab)).sort(
    (one, other) => Number(one.method === 'DELETE') - Number(other.method === 'DELETE'),
  );

  async function allowedFor(role: string, studies: string[]) {
    const member = await addMember(lab, role, studies);
    const allowed = [];
    for (const { method, path } of routes) {
      const filled = path.replace(/\{(\w+)\}/g, (_, name) => named[name] ?? 'none');
      const { status } = await member.admin(method, filled);
      expect(status, `${method} ${path}`).not.toBe(401);
      if (status !== 403) allowed.push(`${method} ${path}`);
    }
    return allowed.sort();
  }

  const all = routes.map(({ method, path }) => `${method} ${path}`).sort();
  const forEditors = all.filter((route) => !/\/members|\/activity/.test(route));
  const namesNoStudy = (route: string) => !/\{(study|session|job)\}/.test(route);
  expect(await allowedFor('viewer', ['pilot'])).toEqual(FOR_VIEWERS.filter(namesNoStudy));
  expect(await allowedFor('editor', ['pilot'])).toEqual(forEditors.filter(namesNoStudy));
  expect(await allowedFor('viewer', ['towers'])).toEqual(FOR_VIEWERS);
  expect(await allowedFor('editor', ['towers'])).toEqual(forEditors);
  expect(await allowedFor('owner', [])).toEqual(all);
});

test('a route that states no role is refused, even to an owner', () => {
  const owner = { member: null, name: 'Owner', role: 'owner' as const };
  expect(() => checkRole(owner, undefined as never)).toThrow('states no permission');
});

test('a viewer finds no ID and no code in any route, export or job result', async () => {
  const lab = await startLab([PAID, PILOT]);
  const { session } = await takePart(lab, ID, undefined, [QUOTED]);
  const other = await takePart(lab, 'someone-else-77');
  await lab.admin('PUT', `/sessions/${other.session}/exclusion`, {
    reason: 'someone-else-77 asked for it',
  });
  const viewer = await addMember(lab, 'viewer', ['towers']);

  async function everythingSeenBy(who: typeof viewer, secret: string) {
    const seen: string[] = [];
    const reads = FOR_VIEWERS.filter((route) => /^GET (?!\/jobs)/.test(route)).map((route) =>
      route.slice(4).replace('{study}', 'towers').replace('{session}', session),
    );
    const tables = TABLE_NAMES.map((table) => `/studies/towers/export?table=${table}`);
    for (const path of [...reads, ...tables, `/sessions/${other.session}`]) {
      const reply = await who.admin('GET', path);
      expect(reply.status, path).toBe(200);
      seen.push(reply.text);
    }
    for (const name of ANALYSIS_NAMES)
      seen.push((await jobResult(who, 'POST', `/studies/towers/analyses?name=${name}`)).text);
    const zip = await fetch(`${lab.url}/api/admin/studies/towers/export?format=psych-ds`, {
      headers: { authorization: `Bearer ${secret}` },
    });
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
    return [...seen, ...Object.values(files).map((file) => strFromU8(file))].join('\n');
  }

  const secrets = new RegExp(`${ID}|${CODE}|someone-else-77`, 'gi');
  const found = (text: string) => new Set(text.match(secrets)?.map((one) => one.toLowerCase()));
  expect(found(await everythingSeenBy({ ...viewer, ...lab }, lab.token)).size).toBe(3);
  expect(found(await everythingSeenBy(viewer, viewer.secret))).toEqual(new Set());

  const search = (who: Lab, text: string) =>
    who.admin('GET', `/studies/towers/sessions?search=${text}`).then(({ body }) => body.total);
  expect([await search(lab, '5f3a91'), await search(viewer, '5f3a91')]).toEqual([1, 0]);
  expect([await search(lab, 'else-77'), await search(viewer, 'else-77')]).toEqual([1, 0]);
  const withIds = await viewer.admin('GET', '/studies/towers/export?recruiter_ids=true');
  expect(withIds.status).toBe(403);
  expect(await viewer.exported('towers', 'trials')).toEqual(await lab.exported('towers', 'trials'));
  expect((await viewer.admin('GET', '/studies')).text).not.toContain('pilot');
  expect((await viewer.admin('GET', '/studies/absent')).text).not.toContain('pilot');
});

test('an editor is given the studies that they make, and loses one that is deleted', async () => {
  const lab = await startLab([TOWERS]);
  const editor = await addMember(lab, 'editor', []);
  const listed = async () =>
    (await editor.admin('GET', '/studies')).body.studies.map(({ id }: { id: string }) => id);

  expect((await editor.admin('POST', '/studies', { source: PILOT })).status).toBe(200);
  const upload = await fetch(`${lab.url}/api/admin/studies/outside/logs?start=AA&goal=CC`, {
    method: 'POST',
    headers: { authorization: `Bearer ${editor.secret}` },
    body: 'participant,trial,from,to\np1,1,A,B\n',
  });
  const { job } = await upload.json();
  expect((await editor.admin('GET', `/jobs/${job}/result`)).body).toMatchObject({ added: 1 });
  expect(await listed()).toEqual(['pilot', 'outside']);

  expect((await jobResult(editor, 'DELETE', '/studies/pilot?confirm=pilot')).status).toBe(200);
  await lab.admin('POST', '/studies', { source: PILOT });
  expect(await listed()).toEqual(['outside']);
});

test("an editor cannot merge a rescue file into another's study", async () => {
  const lab = await startLab([TOWERS, PILOT]);
  const { session, key } = await lab.start('pilot');
  const events = [{ seq: 1, type: 'screen_done', screen: 'instructions:1' }];
  const file = { format: 'hanoi-lab-rescue', version: 1, study: 'towers', session, key, events };
  const merge = async (studies: string[]) =>
    (await (await addMember(lab, 'editor', studies)).admin('POST', '/rescue-files', file)).status;
  expect([await merge(['towers']), await merge(['pilot'])]).toEqual([403, 200]);
});

test('a secret is stored hashed, and a change or a removal reaches an open sign-in at once', async () => {
  const lab = await startLab([TOWERS]);
  const { member, secret, admin } = await addMember(lab, 'editor', ['towers']);
  const signIn = await lab.call('POST', '/api/admin/sign-in', { token: secret });
  const cookie = signIn.headers.get('set-cookie')!.split(';')[0]!;
  const byCookie = async (path: string) =>
    (await fetch(`${lab.url}/api/admin/${path}`, { headers: { cookie } })).status;

  expect((await lab.admin('GET', '/members')).text).not.toContain(secret);
  for (const file of [lab.db, `${lab.db}-wal`])
    expect(readFileSync(file).includes(secret)).toBe(false);
  expect(await byCookie('studies/towers/versions')).toBe(200);

  await lab.admin('PUT', `/members/${member}`, { name: 'A', role: 'viewer', studies: ['towers'] });
  expect(await byCookie('studies/towers/versions')).toBe(403);
  expect((await lab.admin('DELETE', `/members/${member}`)).status).toBe(200);
  expect([await byCookie('me'), (await admin('GET', '/me')).status]).toEqual([401, 401]);

  const unknown = await lab.admin('POST', '/members', {
    name: 'A',
    role: 'viewer',
    studies: ['x'],
  });
  expect(unknown.body.message).toBe('body.studies[0]: there is no such study.');
  expect((await lab.admin('GET', '/members')).body.members).toEqual([]);
});

test('the log says who did what, and keeps nothing of a deleted session', async () => {
  const lab = await startLab([TOWERS]);
  const [kept, gone] = [await takePart(lab, 'first', []), await takePart(lab, 'second', [])];
  const { admin, member } = await addMember(lab, 'editor', ['towers']);
  await admin('PUT', `/sessions/${kept.session}/exclusion`, { reason: 'A pilot' });
  await admin('POST', `/sessions/${gone.session}/reentry`);
  await admin('DELETE', `/sessions/${gone.session}`);
  await admin('POST', '/studies/towers/versions', { source: `${TOWERS}# New\n`, base_version: 1 });
  await admin('POST', '/studies/towers/versions', { source: 'refused', base_version: 2 });
  await admin('GET', '/studies/towers/export?table=sessions');
  await admin('GET', '/studies/towers/export?table=sessions&recruiter_ids=true');
  await lab.admin('DELETE', `/members/${member}`);

  const { activity } = (await lab.admin('GET', '/activity')).body;
  expect(
    activity.map((one: Record<string, string>) => [
      one.name,
      one.action,
      one.study,
      one.participant,
    ]),
  ).toEqual([
    ["The lab's secret", 'removed The editor', null, null],
    ['The editor', 'downloaded recruiter IDs', 'towers', null],
    ['The editor', 'saved version 2', 'towers', null],
    ['The editor', 'deleted a session', 'towers', null],
    ['The editor', 'granted re-entry', 'towers', null],
    ['The editor', 'excluded a session', 'towers', kept.participant],
    ["The lab's secret", 'added The editor as editor', null, null],
  ]);
  expect(Date.now() - activity[0].at).toBeLessThan(3_600_000);
});

test("a closed study's IDs can be removed from the file, and its scores stay", async () => {
  const lab = await startLab([PAID]);
  await takePart(lab, ID, undefined, [QUOTED]);
  const playing = await takePart(lab, 'still-playing', []);
  const trials = await lab.exported('towers', 'trials');
  const remove = (confirm = 'towers') =>
    jobResult(lab, 'DELETE', `/studies/towers/recruiter-ids?confirm=${confirm}`);
  const isInFile = () =>
    [lab.db, `${lab.db}-wal`].some((file) =>
      new RegExp(ID, 'i').test(readFileSync(file, 'latin1')),
    );

  expect((await remove()).body.message).toContain('Close the study first');
  await lab.admin('PUT', '/studies/towers/status', { status: 'closed' });
  expect((await remove()).body.message).toContain('still playing');
  await playing.withdraw();
  expect((await remove('other')).status).toBe(400);
  expect(isInFile()).toBe(true);

  expect((await remove()).body).toEqual({ removed: 2 });
  expect(isInFile()).toBe(false);
  expect(await lab.exported('towers', 'trials')).toEqual(trials);
  const sessions = await lab.exported('towers', 'sessions', 'recruiter_ids=true');
  expect(sessions.map(({ recruiter_id }) => recruiter_id)).toEqual(['', '']);
});
