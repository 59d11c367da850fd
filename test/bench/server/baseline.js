// What Hanoi Lab is measured against: `echo`, or `insert FILE`, the usual lab server.
// Both have our own HTTP set-up, so that only the work done for a request differs.
import express from 'express';
import { connect } from '../../../db/driver.ts';
import { httpServerFor, listen } from '../../../server/http/http-server.ts';

const [kind, file] = process.argv.slice(2);
const app = express().disable('x-powered-by').disable('etag').use(express.json());

if (kind === 'echo') {
  app.post('/api/sessions/:session/events', (request, response) => response.json(request.body));
} else {
  const db = connect(file, {});
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  db.exec('CREATE TABLE IF NOT EXISTS events (session TEXT, body TEXT)');
  const insert = db.prepare('INSERT INTO events VALUES (?, ?)');
  app.post('/api/sessions/:session/events', (request, response) => {
    insert.run(request.params.session, JSON.stringify(request.body));
    response.json({ ok: true });
  });
}

console.log(`Listening on ${await listen(httpServerFor(app), '127.0.0.1', 0)}`);
