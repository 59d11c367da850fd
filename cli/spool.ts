import { randomUUID } from 'node:crypto';
import { open, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Chunks } from './output.ts';

export interface Spool {
  /** Each call starts again from the first byte. */
  read: () => AsyncGenerator<Uint8Array>;
  close: () => Promise<void>;
}

const CHUNK_BYTES = 65_536;

/** Keeps a whole stream on disk, in an unlinked file, so that even a crash leaves nothing behind. */
export async function spool(chunks: Chunks): Promise<Spool> {
  const path = join(tmpdir(), `hanoi-lab-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
    await writeFile(file, chunks);
  } catch (error) {
    await file.close();
    throw error;
  }
  return {
    async *read() {
      for (let position = 0; ;) {
        const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK_BYTES), { position });
        if (bytesRead === 0) return;
        position += bytesRead;
        yield buffer.subarray(0, bytesRead);
      }
    },
    close: () => file.close(),
  };
}
