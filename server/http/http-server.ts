// Node's HTTP server: how it is set up, started and stopped.
import { once } from 'node:events';
import { createServer, IncomingMessage, ServerResponse, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import type { Express } from 'express';
import { InputError, messageOf } from '../../core/errors.ts';

// Longer than proxies keep a connection, and than a participant thinks between two moves.
const KEEP_ALIVE_MS = 75_000;
const CONNECTION_BACKLOG = 4096;
const DRAIN_MS = 5000;

/**
 * Express swaps the prototype of every request and response, which makes all later use of them
 * slow. Here they are made with Express's prototypes, so the swap changes nothing.
 */
export function httpServerFor(app: Express): Server {
  class Request extends IncomingMessage {}
  class Response<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express['response'];
  return createServer(
    { IncomingMessage: Request, ServerResponse: Response, keepAliveTimeout: KEEP_ALIVE_MS },
    app,
  );
}

/** Returns the URL, with the port that was taken. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: CONNECTION_BACKLOG }), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new InputError(
      taken
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}`,
    );
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Takes no new connections, and gives the requests under way a few seconds to end. */
export async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection falls idle after its last reply, and would then be kept alive.
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
