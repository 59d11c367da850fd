import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/browser.ts'],
    setupFiles: ['test/support/seed-properties.ts'],
    // A worker loads the source once for all its files, so a test must undo what it fakes.
    isolate: false,
    unstubGlobals: true,
    // Tests speak only to loopback, and Node 20 would read these certificates at every start.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Generous, because tests start real servers and browsers on machines of unknown speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    // Browser tests spend much of their time waiting, so even two cores keep three files going.
    maxWorkers: 3,
  },
});
