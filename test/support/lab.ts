import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished } from 'vitest';
import type { TableName } from '../../analysis/tables/tables.ts';
import { withDatabase } from '../../db/database.ts';
import { exportStudy } from '../../lab/export/export.ts';
import { startServer, type ServerOptions } from '../../server/server.ts';
import { optimalEvents } from './events.ts';
import { scratchFolder } from './scratch.ts';

export const PILOT = `
id: pilot
title: Pilot study
blocks:
  - name: test
    time_limit_s: 120
    problems:
      - { start: AAA, goal: CCC }
      - { start: AAAA, goal: DDDD, pegs: 4 }
`;

export const newKey = () => randomBytes(16).toString('hex');

/** Talks to a server as browsers and researchers' scripts do. */
export function clientOf(url: string, token: string) {
  async function call(method: string, path: string, body?: unknown, bearer?: string) {
    const response = await fetch(url + path, {
      method,
      headers: {
        'content-type': 'application/json',
        ...(bearer && { authorization: `Bearer ${bearer}` }),
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json;');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : null,
    };
  }

  const admin = (method: string, path: string, body?: unknown) =>
    call(method, `/api/admin${path}`, body, token);

  const tryStart = (study: string, request = {}) =>
    call('POST', `/api/studies/${study}/sessions`, { key: newKey(), params: {}, ...request });

  async function start(study = 'pilot', request = {}) {
    const body = { key: newKey(), ...request };
    const reply = await tryStart(study, body);
    expect(reply.status, reply.text).toBe(200);
    const own = (method: string, path: string, sent?: unknown) =>
      call(method, `/api/sessions/${reply.body.session}/${path}`, sent, body.key);
    const send = (events: unknown[]) => own('POST', 'events', { events });
    return {
      ...reply.body,
      key: body.key,
      send,
      completion: () => own('GET', 'completion'),
      withdraw: () => own('POST', 'withdrawal'),
      /** Solves every planned trial optimally. */
      finish: () => send(optimalEvents(reply.body.trials)),
    };
  }

  /** A table as the researcher downloads it: CSV, so every cell is text. */
  async function exported(study: string, table: string, query = '') {
    const reply = await admin('GET', `/studies/${study}/export?table=${table}&${query}`);
    expect(reply.status, reply.text).toBe(200);
    return parse<Record<string, string>>(reply.text, { columns: true });
  }

  return { call, admin, tryStart, start, exported };
}

/** A real server on loopback and a scratch database, for the current test. Takes study texts. */
export async function startLab(sources: string[] = [PILOT], options: Partial<ServerOptions> = {}) {
  const folder = scratchFolder();
  const files = sources.map((source, index) => {
    const file = join(folder, `study-${index + 1}.yaml`);
    writeFileSync(file, source);
    return file;
  });
  const logged: string[] = [];
  const settings = {
    db: join(folder, 'lab.db'),
    studies: files,
    port: 0,
    log: (line: string) => void logged.push(line),
    ...options,
  };
  const server = await startServer(settings);
  onTestFinished(server.close);

  /** The rows of `exported`, without its process, for a test of what was stored. */
  async function stored(study: string, table: TableName, { recruiter_ids = false } = {}) {
    const csv = await withDatabase(settings.db, { mode: 'read' }, (db) =>
      textOf(exportStudy(db, { study, table, format: 'csv', recruiter_ids })),
    );
    return parse<Record<string, string>>(csv, { columns: true });
  }

  return {
    ...server,
    ...clientOf(server.url, server.token),
    stored,
    db: settings.db,
    files,
    folder,
    logged,
  };
}
