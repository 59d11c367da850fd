// A task names its pictures and sounds by their paths, as it would on a server of its own. The frame
// has no network, so each path becomes the address of a copy in memory, and a path again in the data.
import { mediaTypeOf, pathInAddress } from '../../core/study/files.ts';

export interface TaskFiles {
  /** Throws if the task has no such file. */
  addressOf: (path: string) => string;
  /** Puts addresses in place of paths, within a trial's parameters. */
  fillIn: (trial: Record<string, unknown>) => void;
  withPaths: (text: string) => string;
}

/** A `src` attribute or a CSS `url()`. */
const REFERENCE = /(\bsrc\s*=\s*|\burl\(\s*)(?:"([^"]+)"|'([^']+)'|([^\s"')>]+))/g;

/** A path is taken from the study file's folder, or else from that of the `task`. */
export function openFiles(task: string, files: Record<string, Blob>): TaskFiles {
  const addresses = new Map(
    Object.entries(files).map(([path, blob]) => [path, URL.createObjectURL(blob)]),
  );

  function addressOf(written: string): string {
    const besideTask = new URL(written, `https://study.invalid/${task}`).pathname.slice(1);
    const [address] = [written, besideTask].flatMap(
      (path) => addresses.get(pathInAddress(path) ?? '') ?? [],
    );
    if (address) return address;
    throw new Error(
      `The task has no file "${written}". List it, or its folder, under the block's "files".`,
    );
  }

  const isMedia = (text: string): boolean =>
    /^(image|audio)/.test(mediaTypeOf(text) ?? '') && !/[<>]|^(data|blob):/.test(text);

  function withAddresses(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withAddresses);
    if (value instanceof Object && value.constructor === Object) {
      const fields = Object.entries(value).map(([name, field]) => [name, withAddresses(field)]);
      return Object.fromEntries(fields);
    }
    if (typeof value !== 'string') return value;
    return value.replace(REFERENCE, (whole, _, ...spellings: (string | undefined)[]) => {
      const path = spellings.slice(0, 3).join('');
      return isMedia(path) ? whole.replace(path, addressOf(path)) : whole;
    });
  }

  return {
    addressOf,
    fillIn(trial) {
      for (const [name, value] of Object.entries(trial)) {
        const isFile = name === 'stimulus' && typeof value === 'string' && isMedia(value);
        trial[name] = isFile ? addressOf(value) : withAddresses(value);
      }
    },
    withPaths: (text) =>
      text.includes('blob:')
        ? [...addresses].reduce((done, [path, address]) => done.replaceAll(address, path), text)
        : text,
  };
}
