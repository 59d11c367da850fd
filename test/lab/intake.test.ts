import { rmSync, statSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openLab } from '../../lab/lab.ts';
import { createIntake } from '../../lab/participant/intake.ts';
import { optimalEvents } from '../support/events.ts';
import { newKey, startLab } from '../support/lab.ts';

test("a crowd's second thread stores, refuses and finishes as the first does", async () => {
  const server = await startLab();
  const { session, key, trials, completion } = await server.start();
  const lab = openLab(server.db, () => null);
  const write = vi.fn(lab.write);
  const intake = createIntake({ ...lab, write }, 0);
  onTestFinished(() => intake.close().then(lab.close));
  const send = (events, given = key) => intake.receive({ session, key: given }, events);
  async function writesOnThisThread() {
    write.mockClear();
    await send([]);
    return write.mock.calls.length;
  }
  await expect.poll(writesOnThisThread).toBe(0);

  const events = optimalEvents(trials);
  const outcomes = await Promise.allSettled([
    send(events.slice(0, 2)),
    send(events, newKey()),
    send([{ ...events[1], time_ms: 1 }]),
    send([{ ...events[2], trial: 9 }]),
    send(events),
  ]);
  expect(outcomes).toMatchObject([
    { value: { acked: 2 } },
    { reason: { code: 'unauthorized' } },
    { reason: { code: 'seq_conflict', details: { seq: 2, acked: 2 } } },
    { reason: { code: 'invalid_request', details: { path: ['events', 0, 'trial'] } } },
    { value: { acked: events.length } },
  ]);
  expect(write).not.toHaveBeenCalled();
  expect((await completion()).status).toBe(200);

  // The log is far too short for a writer to copy it, so this is the third thread's work.
  const sizeBefore = statSync(server.db).size;
  await send(
    Array.from({ length: 20 }, (_, at) => ({
      seq: events.length + at + 1,
      type: 'screen_done',
      screen: 'debrief',
      note: 'x'.repeat(3000),
    })),
  );
  async function isInTheFile() {
    await send([]);
    return statSync(server.db).size > sizeBefore;
  }
  await expect.poll(isInTheFile).toBe(true);

  rmSync(server.db);
  await expect(send(events)).rejects.toMatchObject({ code: 'storage_unavailable' });
});
