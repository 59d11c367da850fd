import { gzipSync } from 'node:zlib';
import type { Request, Response } from 'express';
import { escapeMarkup } from '../../analysis/wording.ts';
import { bundleOf, type BundleName } from './bundles.ts';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" stroke-width="3.4" stroke-linecap="round"><path d="M6.5 3h3" stroke="#da3"/><path d="M4.5 8h7" stroke="#c67"/><path d="M2 13h12" stroke="#4a9"/></svg>`;

export interface Page {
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
