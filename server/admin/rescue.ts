import { decodeText } from '../../analysis/text.ts';
import { readBytes } from '../http/body.ts';
import { route, type Route } from '../http/route.ts';
import type { Lab } from '../../lab/lab.ts';
import { mergeRescueFile } from '../../lab/participant/rescue.ts';

const MAX_BYTES = 30_000_000;

export interface RescueReply {
  session: string;
  added: number;
  /** Events that differ from the log's. If there are any, the log stands and the file is set aside. */
  conflicts: number;
}

export function rescueRoute(lab: Lab): Route {
  return route({
    method: 'post',
    path: '/api/admin/rescue-files',
    summary: "Merge a participant's rescue file into their session, without duplicates.",
    access: 'researcher',
    upload: true,
    returns: '`{ session, added, conflicts }`.',
    errors: ['too_large', 'withdrawn'],
    async handle({ request, response }): Promise<RescueReply> {
      const text = decodeText(await readBytes(request, response, MAX_BYTES));
      const { session, added, conflicts } = await lab.write(() => mergeRescueFile(lab.db, text));
      return { session, added: added.length, conflicts: conflicts.length };
    },
  });
}
