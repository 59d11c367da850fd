// Fetches a study's pictures, sounds and tasks before its first step, and keeps them in memory.
import type { SessionPlan } from '../../core/api/participant.ts';
import { mediaTypeOf } from '../../core/study/files.ts';
import { createBackoff } from './api.ts';

/** By address. Null for a file that the server does not have, as after a restore. */
const fetched = new Map<string, Promise<Blob | null>>();

async function fetchFile(address: string): Promise<Blob | null> {
  const type = mediaTypeOf(address) ?? '';
  const backoff = createBackoff();
  for (let cache: RequestCache = 'default'; ; cache = 'reload') {
    const response = await fetch(address, { cache }).catch(() => null);
    if (response?.status === 404) return null;
    // A captive portal also answers 200.
    const isFile = response?.ok && response.headers.get('content-type')?.startsWith(type);
    const content = isFile && (await response?.arrayBuffer().catch(() => null));
    if (content) return new Blob([content], { type });
    await backoff.wait();
  }
}

/** By path. It goes on trying until it has them. */
export async function filesOf({ content }: SessionPlan): Promise<Record<string, Blob>> {
  const loading = Object.entries(content.file_addresses ?? {}).map(async ([path, address]) => {
    if (!fetched.has(address)) fetched.set(address, fetchFile(address));
    const blob = await fetched.get(address);
    return blob ? [[path, blob] as const] : [];
  });
  return Object.fromEntries((await Promise.all(loading)).flat());
}

/** An SVG can hold scripts, and a `blob:` address would give those the page's origin. */
async function addressInMemory(blob: Blob): Promise<string> {
  if (blob.type !== 'image/svg+xml') return URL.createObjectURL(blob);
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.readAsDataURL(blob);
  });
}

/** Points the plan's screens at copies in memory, so that they show offline too. */
export async function loadPictures(plan: SessionPlan): Promise<void> {
  const { file_addresses = {}, ...screens } = plan.content;
  let json = JSON.stringify(screens);
  for (const [path, blob] of Object.entries(await filesOf(plan))) {
    const address = file_addresses[path];
    if (address && json.includes(address))
      json = json.replaceAll(address, await addressInMemory(blob));
  }
  plan.content = { ...(JSON.parse(json) as typeof screens), file_addresses };
}
