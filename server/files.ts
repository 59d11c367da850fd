// A study's own files, and the frame in which its tasks run. None of this is our code, so each reply
// is sandboxed: even opened by its address, it has an origin of its own, with no storage or cookie.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { RequestHandler } from 'express';
import { publishedFile } from '../lab/files.ts';
import type { Lab } from '../lab/lab.ts';
import { packageFile } from '../lab/package-files.ts';

/** For `/files/:name`. */
export function studyFile(lab: Lab): RequestHandler {
  return (request, response, next) => {
    const file = publishedFile(lab, String(request.params.name));
    if (!file) return next();
    response
      .type(file.type)
      .set('Content-Security-Policy', "sandbox; default-src 'none'; style-src 'unsafe-inline'")
      .set('Cross-Origin-Resource-Policy', 'same-origin')
      .set('Cache-Control', 'private, max-age=31536000, immutable')
      .send(file.content);
  };
}

/** A task may run any code, but has no network: all that it needs is handed in by the page. */
const TASK_POLICY = [
  'sandbox allow-scripts allow-forms',
  'default-src blob: data:',
  "script-src 'unsafe-inline' 'unsafe-eval' blob: data:",
  "style-src 'unsafe-inline' blob: data:",
  "form-action 'none'",
  "base-uri 'none'",
].join('; ');

function readFrame(): { plain: string; gzipped: Buffer; etag: string } {
  const script = readFileSync(packageFile('dist/public/task/frame.js'), 'utf8');
  const plain = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>Task</title>
</head>
<body><script>${script}</script></body>
</html>
`;
  const etag = `W/"${createHash('sha256').update(plain).digest('base64url')}"`;
  return { plain, gzipped: gzipSync(plain, { level: 9 }), etag };
}

/** For `/task-frame`. It is the same for every study. */
export function taskFrame(): RequestHandler {
  let frame: ReturnType<typeof readFrame> | undefined;
  return (request, response) => {
    frame ??= readFrame();
    response.type('html').vary('Accept-Encoding').set({
      'Content-Security-Policy': TASK_POLICY,
      // An isolated page shows only a frame that is isolated too.
      'Cross-Origin-Embedder-Policy': 'require-corp',
      'Cross-Origin-Resource-Policy': 'cross-origin',
      'Cache-Control': 'no-cache',
      ETag: frame.etag,
    });
    if (request.acceptsEncodings('gzip'))
      response.set('Content-Encoding', 'gzip').send(frame.gzipped);
    else response.send(frame.plain);
  };
}
