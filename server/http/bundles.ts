// The built pages. They are small, so they are read and compressed once and served from memory.
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { RequestHandler } from 'express';
import { boundedMemo } from '../../core/memo.ts';
import { packageFile } from '../../lab/package-files.ts';

const BUNDLE_NAMES = ['participant', 'dashboard'] as const;
export type BundleName = (typeof BUNDLE_NAMES)[number];

interface ManifestEntry {
  file: string;
  css?: string[];
  isEntry?: boolean;
}

interface Bundle {
  script: string;
  styles: string[];
  files: Map<string, { plain: Buffer; gzipped: Buffer }>;
}

const bundles = boundedMemo<Bundle>(BUNDLE_NAMES.length);

function readBundle(name: BundleName): Bundle {
  const folder = packageFile(`dist/public/${name}`);
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')) as Record<
    string,
    ManifestEntry
  >;
  const entry = Object.values(manifest).find(({ isEntry }) => isEntry);
  if (!entry) throw new Error(`The ${name} bundle has no entry. Run npm run build.`);
  const files: Bundle['files'] = new Map();
  for (const file of readdirSync(folder)) {
    const plain = readFileSync(join(folder, file));
    files.set(file, { plain, gzipped: gzipSync(plain, { level: 9 }) });
  }
  return { script: entry.file, styles: entry.css ?? [], files };
}

export function bundleOf(name: BundleName): Bundle {
  return bundles(name, () => readBundle(name));
}

/** For `/assets/:bundle/:file`. A file's name holds a hash of it, so it can be cached for good. */
export const serveAsset: RequestHandler = (request, response, next) => {
  const name = BUNDLE_NAMES.find((known) => known === request.params.bundle);
  const fileName = String(request.params.file);
  const file = name && bundleOf(name).files.get(fileName);
  if (!file) return next();
  response
    .type(extname(fileName))
    .vary('Accept-Encoding')
    // An isolated page starts only a worker that is isolated too.
    .set('Cross-Origin-Embedder-Policy', 'require-corp')
    .set('Cache-Control', 'public, max-age=31536000, immutable');
  if (request.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').send(file.gzipped);
  else response.send(file.plain);
};
