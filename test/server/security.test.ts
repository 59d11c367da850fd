import { statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { startProxy } from '../support/proxy.ts';
import { clientOf, newKey, PILOT, startLab } from '../support/lab.ts';
import { contentsOf } from '../support/scratch.ts';

/** Every route, from the server's own description, so that a new one cannot be missed. */
async function routesOf(lab, values: Record<string, string>) {
  const { paths } = (await lab.call('GET', '/api/openapi.json')).body;
  return Object.entries(paths).flatMap(([template, methods]) =>
    Object.entries(methods as object).map(([method, operation]) => ({
      method: method.toUpperCase(),
      path: template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? '1'),
      fields: Object.keys(
        operation.requestBody?.content['application/json']?.schema.properties ?? {},
      ),
      queries: operation.parameters
        .filter((parameter) => parameter.in === 'query')
        .map(({ name }) => name),
    })),
  );
}

test("a session's routes need that session's own key", async () => {
  const lab = await startLab();
  const [{ session }, stranger] = [await lab.start(), await lab.start()];
  const routes = (await routesOf(lab, { session })).filter(({ path }) =>
    path.startsWith('/api/sessions'),
  );
  expect(routes).toHaveLength(3);
  for (const { method, path } of routes) {
    for (const key of [undefined, stranger.key, lab.token]) {
      expect(
        (
          await lab.call(
            method,
            path,
            method === 'GET' ? undefined : { events: ['not valid'] },
            key,
          )
        ).status,
      ).toBe(401);
    }
  }
});

test('no key, secret or address is in the database or the log', async () => {
  const lab = await startLab([PILOT], { token: 'the-secret-of-the-researcher' });
  const session = await lab.start();
  await session.finish();
  await session.send(['PRIVATE']);
  await lab.admin('GET', '/studies');
  const kept = contentsOf(lab.folder) + lab.logged.join();
  expect(kept).toContain(session.session);
  for (const secret of [session.key, lab.token, '127.0.0.1', 'PRIVATE'])
    expect(kept).not.toContain(secret);
});

describe("the researcher's secret", () => {
  test('guards every researcher route, however its path is spelt', async () => {
    const lab = await startLab();
    const routes = (await routesOf(lab, { study: 'pilot' })).filter(({ path }) =>
      /^\/api\/admin\/(?!sign-in)/.test(path),
    );
    expect(routes.length).toBeGreaterThan(2);
    for (const { method, path } of routes) {
      expect((await lab.call(method, path)).status, path).toBe(401);
      expect((await lab.call(method, path.toUpperCase())).status, path).toBe(401);
    }
    expect((await lab.admin('GET', '/studies')).status).toBe(200);
  });

  test('is generated, kept for the owner alone, and differs between labs', async () => {
    const first = await startLab();
    await first.close();
    expect((await startLab([], { db: first.db, token: '' })).token).toBe(first.token);
    expect((await startLab()).token).not.toBe(first.token);
    expect(statSync(`${first.db}.secret`).mode & 0o077).toBe(0);
  });

  test('cannot be guessed quickly, and guessing does not hinder participants', async () => {
    const lab = await startLab();
    const guesses = await Promise.all(
      Array.from({ length: 30 }, (_, guess) =>
        lab.call('GET', '/api/admin/studies', undefined, `guess${guess}`),
      ),
    );
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(20);
    expect((await lab.call('POST', '/api/admin/sign-in', { token: lab.token })).status).toBe(429);
    expect((await lab.tryStart('pilot')).status).toBe(200);
  });

  test('buys a cookie that other sites cannot use and that sign-out ends', async () => {
    const lab = await startLab();
    const setCookie = (
      await lab.call('POST', '/api/admin/sign-in', { token: lab.token })
    ).headers.get('set-cookie')!;
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect(setCookie).not.toContain(lab.token);
    const status = async (method: string, path: string, headers = {}) =>
      (
        await fetch(`${lab.url}/api/admin/${path}`, {
          method,
          headers: { cookie: setCookie.split(';')[0], ...headers },
        })
      ).status;
    expect(await status('GET', 'studies')).toBe(200);
    expect(await status('GET', 'studies', { 'sec-fetch-site': 'same-site' })).toBe(403);
    expect(await status('POST', 'sign-out')).toBe(403);
    expect(await status('POST', 'sign-out', { 'x-requested-with': 'hanoi-lab' })).toBe(200);
    expect(await status('GET', 'studies')).toBe(401);
  });
});

test("pages have a strict policy that works over plain HTTP, and a study's text stays text", async () => {
  const lab = await startLab([
    `${PILOT.replace('Pilot study', '</title><script>a()</script>')}consent: 'So <script>b()</script> [x](javascript:c())'`,
  ]);
  const { headers, text } = await lab.call('GET', '/s/pilot');
  expect(headers.get('content-security-policy')).toMatch(
    /default-src 'self';script-src 'self';style-src 'self';.*frame-ancestors 'none'/,
  );
  expect(headers.get('content-security-policy')).not.toContain('upgrade-insecure-requests');
  expect([headers.get('strict-transport-security'), headers.get('set-cookie')]).toEqual([
    null,
    null,
  ]);
  expect(text).not.toContain('<script>');
  expect(JSON.parse(/id="study-entry">(.*?)<\/script>/.exec(text)![1]).consent_html).toBe(
    '<p>So &lt;script&gt;b()&lt;/script&gt; <a href="">x</a></p>',
  );
});

describe('behind a proxy', () => {
  async function proxied(options: object) {
    const lab = await startLab([PILOT], { basePath: 'lab/hanoi/', ...options });
    const caller = { address: '192.0.2.1' };
    const proxy = await startProxy(new URL(lab.url).origin, {
      headers: () => ({ 'x-forwarded-for': caller.address }),
    });
    onTestFinished(proxy.close);
    return {
      caller,
      url: `${proxy.url}/lab/hanoi`,
      ...clientOf(`${proxy.url}/lab/hanoi`, lab.token),
    };
  }

  test('everything works under the base path', async () => {
    const lab = await proxied({});
    for (const path of ['/s/pilot/?a=1', '/admin/', '/']) {
      const page = await fetch(lab.url + path);
      const script = new URL(
        /<script type="module" src="(.*?)"/.exec(await page.text())![1],
        page.url,
      );
      expect([
        script.pathname.startsWith('/lab/hanoi/assets/'),
        (await fetch(script)).status,
      ]).toEqual([true, 200]);
    }
    await (await lab.start()).finish();
    expect(await lab.exported('pilot', 'trials')).toHaveLength(2);
  });

  test.each([
    ['loopback', 200],
    [undefined, 429],
  ])('with trustProxy %s, another address after a guesser gets %i', async (trustProxy, status) => {
    const lab = await proxied({ trustProxy });
    for (let guess = 0; guess < 20; guess++)
      await lab.call('GET', '/api/admin/studies', undefined, 'guess');
    lab.caller.address = '192.0.2.2';
    expect((await lab.admin('GET', '/studies')).status).toBe(status);
  });
});

test('a lecture hall behind one address gets in, and a flood does not', async () => {
  // The minute stands still, however long this machine takes.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const lab = await startLab();
  const first = await lab.start();
  const statuses: number[] = [];
  while (statuses.length <= LIMITS.newSessionsPerMinute) {
    statuses.push(
      ...(await Promise.all(
        Array.from({ length: 100 }, async () => (await lab.tryStart('pilot')).status),
      )),
    );
  }
  expect(statuses.filter((status) => status === 200)).toHaveLength(LIMITS.newSessionsPerMinute - 1);
  expect((await lab.tryStart('pilot')).body).toMatchObject({
    code: 'rate_limited',
    message: expect.stringContaining('3000 new sessions a minute'),
  });
  expect((await (await lab.start('pilot', { key: first.key })).finish()).status).toBe(200);
});

test('malformed requests to any route never give a 500', async () => {
  const lab = await startLab();
  const session = await lab.start();
  const event = fc.record(
    {
      seq: fc.jsonValue(),
      type: fc.constantFrom('move', 'answers', 'trial_end', 'constructor'),
      trial: fc.jsonValue(),
      from: fc.jsonValue(),
    },
    { requiredKeys: ['type'] },
  );
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.array(event), fc.constant(newKey()));
  const routes = await routesOf(lab, { study: 'pilot', session: session.session });
  // Last, so that the other routes still have a study and a session to work on.
  routes.sort((a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'));

  for (const { method, path, fields, queries } of routes) {
    const json = fc
      .dictionary(fc.constantFrom('__proto__', ...fields), value)
      .map((body) => JSON.stringify(body));
    const body = fc.oneof(
      json,
      json.map((text) => text.slice(0, -2)),
      fc.uint8Array(),
      fc.constant('['.repeat(50_000) + ']'.repeat(50_000)),
    );
    const query = fc.array(fc.tuple(fc.constantFrom('x', ...queries), fc.string()), {
      minLength: 1,
    });
    const header = fc.constantFrom(
      {},
      {},
      { 'content-encoding': 'gzip' },
      { 'content-type': 'application/json; charset=x' },
      { cookie: '=%;;' },
    );
    await fc.assert(
      fc.asyncProperty(
        body,
        query,
        header,
        fc.constantFrom('', '', '', '%', '%00'),
        async (sent, pairs, headers, flaw) => {
          const authorization = `Bearer ${path.includes('/admin/') ? lab.token : session.key}`;
          const url = `${lab.url}${path.replace(/pilot|\/s[a-z0-9]{14}/, `$&${flaw}`)}?${String(new URLSearchParams(pairs))}`;
          const response = await fetch(url, {
            method,
            headers: { authorization, ...headers },
            ...(method !== 'GET' && { body: sent }),
          });
          const text = await response.text();
          expect(response.status, `${method} ${url}: ${text}`).toBeLessThan(500);
          if (!response.ok)
            expect(JSON.parse(text)).toMatchObject({
              code: expect.any(String),
              message: expect.any(String),
            });
        },
      ),
      { numRuns: path.includes('/admin/') ? 12 : 150 },
    );
  }
  expect(lab.logged).toEqual([]);
});
