// Safari's engine, as WebKitGTK. Playwright cannot drive a stock build, so this speaks WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { findWebKitDriver } from './browser.ts';

const PATIENCE = { timeout: 60_000, interval: 100 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Opens a window on a display of its own, which closes when the test ends. */
export async function openWebKit() {
  const port = await freePort();
  const driver = spawn(
    'xvfb-run',
    ['--auto-servernum', await findWebKitDriver(), `--port=${port}`],
    {
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
      stdio: 'ignore',
      // A group of its own, so that the display, the driver and the browser end together.
      detached: true,
    },
  );
  onTestFinished(() => void process.kill(-driver.pid!));

  async function post(path: string, body: object = {}) {
    const request = { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${path} ${request.body} ${value.message}`);
    return value;
  }

  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), PATIENCE);
  const { sessionId } = await post('/session', {
    capabilities: { alwaysMatch: { timeouts: { implicit: PATIENCE.timeout } } },
  });
  const command = (path: string, body?: object) => post(`/session/${sessionId}${path}`, body);
  const find = (xpath: string) => command('/element', { using: 'xpath', value: xpath });
  const idOf = async (xpath: string) => String(Object.values(await find(xpath))[0]);
  const act = (type: string, actions: object[]) =>
    command('/actions', { actions: [{ type, id: type, actions }] });
  const moveTo = async (xpath: string) => ({
    type: 'pointerMove',
    origin: await find(xpath),
    x: 0,
    y: 0,
  });

  return {
    goto: (url: string) => command('/url', { url }),
    reload: () => command('/refresh'),
    find,
    click: async (xpath: string) => command(`/element/${await idOf(xpath)}/click`),
    fill: async (xpath: string, text: string) =>
      command(`/element/${await idOf(xpath)}/value`, { text }),
    drag: async (from: string, to: string) =>
      act('pointer', [
        await moveTo(from),
        { type: 'pointerDown', button: 0 },
        await moveTo(to),
        { type: 'pointerUp', button: 0 },
      ]),
    type: (keys: string) =>
      act(
        'key',
        Array.from(keys).flatMap((value) => [
          { type: 'keyDown', value },
          { type: 'keyUp', value },
        ]),
      ),
  };
}
