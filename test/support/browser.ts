// Real browsers for the tests. One that is missing is installed; a test is never skipped.
import { execFileSync } from 'node:child_process';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Frame, type Page } from 'playwright-core';

interface BrowserKind {
  name: string;
  setting: string;
  commands: string[];
  debianPackages: string[];
  /** Where a copy outside PATH may be. */
  otherPlaces: () => Promise<string[]>;
  download: () => Promise<void>;
}

const require = createRequire(import.meta.url);
const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');
const INSTALL_LOCK = join(tmpdir(), `hanoi-lab-browser-install-${userInfo().username}`);
const FIREFOX_CACHE = join(userInfo().homedir, '.cache', 'puppeteer');

function run(command: string, args: string[]) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  execFileSync(command, args, { env, stdio: ['ignore', 2, 2] });
}

const CHROMIUM: BrowserKind = {
  name: 'Chromium',
  setting: 'HANOI_LAB_CHROMIUM',
  commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  debianPackages: ['chromium', 'chromium-headless-shell'],
  otherPlaces: async () => [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    chromium.executablePath(),
  ],
  async download() {
    const installer = join(dirname(require.resolve('playwright-core/package.json')), 'cli.js');
    run(process.execPath, [installer, 'install', '--no-shell', 'chromium']);
  },
};

/** Without its window and toolbar, where that build is at hand, Chromium needs half the CPU. */
const HEADLESS_SHELL: BrowserKind = {
  ...CHROMIUM,
  commands: ['chromium-headless-shell', 'chrome-headless-shell', ...CHROMIUM.commands],
};

const FIREFOX: BrowserKind = {
  name: 'Firefox',
  setting: 'HANOI_LAB_FIREFOX',
  commands: ['firefox-esr', 'firefox'],
  debianPackages: ['firefox-esr'],
  async otherPlaces() {
    const { Browser, getInstalledBrowsers } = await import('@puppeteer/browsers');
    const installed = await getInstalledBrowsers({ cacheDir: FIREFOX_CACHE });
    const downloaded = installed.filter(({ browser }) => browser === Browser.FIREFOX);
    return [
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      ...downloaded.map(({ executablePath }) => executablePath),
    ];
  },
  // Playwright's Firefox is a patched one that Puppeteer cannot drive, so Puppeteer fetches its own.
  async download() {
    const { Browser, detectBrowserPlatform, install, resolveBuildId } =
      await import('@puppeteer/browsers');
    const buildId = await resolveBuildId(Browser.FIREFOX, detectBrowserPlatform()!, 'stable');
    await install({ browser: Browser.FIREFOX, buildId, cacheDir: FIREFOX_CACHE });
  },
};

const WEBKIT: BrowserKind = {
  name: "WebKitGTK's driver",
  setting: 'HANOI_LAB_WEBKIT_DRIVER',
  commands: ['WebKitWebDriver'],
  debianPackages: ['webkit2gtk-driver', 'xvfb', 'xauth', 'dbus-x11'],
  otherPlaces: async () => [],
  download: () => Promise.reject(new Error("It comes only as a system's package, with Xvfb.")),
};

/** WebKitGTK exists only for Linux. */
export const HAS_WEBKIT = process.platform === 'linux';
export const findWebKitDriver = () => findOrInstall(WEBKIT);

function isExecutable(file: string) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

async function find({ setting, commands, otherPlaces }: BrowserKind) {
  const chosen = process.env[setting];
  if (chosen) {
    if (isExecutable(chosen)) return chosen;
    throw new Error(`${setting} is ${chosen}, which is not a program.`);
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  return onPath.find(isExecutable) ?? (await otherPlaces()).find(isExecutable);
}

function lockIsAbandoned() {
  try {
    process.kill(Number(readFileSync(join(INSTALL_LOCK, 'pid'), 'utf8')), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Test files run in parallel processes, and two installers at once would break each other. */
async function oneAtATime<Result>(work: () => Promise<Result>) {
  for (;;) {
    try {
      mkdirSync(INSTALL_LOCK);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if (lockIsAbandoned()) rmSync(INSTALL_LOCK, { recursive: true, force: true });
      await sleep(500);
    }
  }
  try {
    writeFileSync(join(INSTALL_LOCK, 'pid'), String(process.pid));
    return await work();
  } finally {
    rmSync(INSTALL_LOCK, { recursive: true, force: true });
  }
}

async function installBrowser(kind: BrowserKind) {
  console.error(`${kind.name} was not found. Installing it for the browser tests.`);
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return kind.download();
  run('apt-get', ['update']);
  run('apt-get', ['install', '--yes', '--no-install-recommends', ...kind.debianPackages]);
}

async function findOrInstall(kind: BrowserKind) {
  // A browser that another process is still unpacking must not count as found, hence the lock.
  return oneAtATime(async () => {
    const advice = `Install ${kind.name}, or set ${kind.setting} to its path.`;
    if (!(await find(kind))) {
      await installBrowser(kind).catch((cause) => {
        throw new Error(`${kind.name} could not be installed. ${advice}`, { cause });
      });
    }
    const path = await find(kind);
    if (!path) throw new Error(`${kind.name} is still missing. ${advice}`);
    return path;
  });
}

/** Vitest's global set-up, so that a slow download does not run into a test's time limit. */
export async function setup() {
  await findOrInstall(CHROMIUM);
  await findOrInstall(FIREFOX);
  if (HAS_WEBKIT) await findWebKitDriver();
}

const CHROMIUM_ARGS = ['--disable-gpu', '--disable-quic'];

/** The whole browser, as people have it. The caller closes it. */
export async function launchChromium({ backForwardCache = false } = {}) {
  return chromium.launch({
    executablePath: await findOrInstall(CHROMIUM),
    args: CHROMIUM_ARGS,
    ignoreDefaultArgs: backForwardCache ? ['--disable-back-forward-cache'] : [],
  });
}

/** The caller closes it. */
export async function launchHeadlessShell(args: string[]) {
  return chromium.launch({
    executablePath: await findOrInstall(HEADLESS_SHELL),
    args: [...CHROMIUM_ARGS, ...args],
  });
}

/** A Puppeteer browser, as Playwright cannot drive a stock Firefox. The caller closes it. */
export async function launchFirefox() {
  const { launch } = await import('puppeteer-core');
  return launch({ browser: 'firefox', executablePath: await findOrInstall(FIREFOX) });
}

/** Loading costs more than a check, so axe stays in the page for the next. */
async function loadAxe(frame: Frame) {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(AXE);
}

/** What axe finds on the page, one line a fault. Expect it to equal `[]`. */
export async function accessibilityFaults(page: Page) {
  await loadAxe(page.mainFrame());
  // A frame may be on its way out.
  await Promise.allSettled(page.mainFrame().childFrames().map(loadAxe));
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target.join(' ')}: ${failureSummary}`),
    );
  });
}
