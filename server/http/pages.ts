// HTML pages, their security headers, and the built scripts and styles that they load.
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Request, RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { escapeMarkup } from '../../analysis/wording.ts';
import { boundedMemo } from '../../core/memo.ts';
import { packageFile } from '../../lab/package-files.ts';

const BUNDLE_NAMES = ['participant', 'dashboard'] as const;
type BundleName = (typeof BUNDLE_NAMES)[number];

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

/** A bundle is small, so it is read and compressed once, and served from memory. */
function bundleOf(name: BundleName): Bundle {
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

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" stroke-width="3.4" stroke-linecap="round"><path d="M6.5 3h3" stroke="#da3"/><path d="M4.5 8h7" stroke="#c67"/><path d="M2 13h12" stroke="#4a9"/></svg>`;

interface Page {
  title: string;
  language?: string;
  direction?: 'ltr' | 'rtl';
  /** Markup. */
  head?: string;
  body: string;
}

/** `root` leads from the page to the server's root. Relative links work under any base path. */
export function bundleTags(name: BundleName, root: string): string {
  const { script, styles } = bundleOf(name);
  const folder = `${root}assets/${name}/`;
  const links = styles.map((file) => `<link rel="stylesheet" href="${folder}${file}">`);
  return [...links, `<script type="module" src="${folder}${script}"></script>`].join('\n');
}

/** Escaping `<` keeps any text from closing the element. */
export function jsonTag(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

export function sendPage(request: Request, response: Response, page: Page): void {
  const { title, language = 'en', direction = 'ltr', head = '', body } = page;
  const html = `<!doctype html>
<html lang="${escapeMarkup(language)}" dir="${direction}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${escapeMarkup(title)}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
${head}
</head>
<body>${body}</body>
</html>
`;
  response.type('html').vary('Accept-Encoding').set('Cache-Control', 'no-cache');
  if (request.acceptsEncodings('gzip'))
    response.set('Content-Encoding', 'gzip').send(gzipSync(html));
  else response.send(html);
}

interface Policy {
  /** Sites that may show the page in a frame and receive its form. */
  hosts?: string[];
  /** Sites that may only show it in a frame. */
  framedBy?: string[];
  /** Observable Plot styles its charts inline. */
  inlineStyles?: boolean;
}

/** Nothing here asks for HTTPS, because labs serve over plain HTTP on their own network. */
export function pageHeaders({
  hosts = [],
  framedBy = [],
  inlineStyles = false,
}: Policy): RequestHandler {
  const ancestors = [...hosts, ...framedBy];
  const framed = ancestors.length > 0;
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'"],
        styleSrc: inlineStyles ? ["'self'", "'unsafe-inline'"] : ["'self'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        mediaSrc: ["'self'", 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'", ...hosts],
        frameAncestors: framed ? ancestors : ["'none'"],
      },
    },
    // With helmet's opener policy, this isolates the page, which gives it a finer clock.
    crossOriginEmbedderPolicy: hosts.length === 0,
    xFrameOptions: framed ? false : { action: 'deny' },
    strictTransportSecurity: false,
  });
}
