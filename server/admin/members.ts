import { z } from 'zod';
import { ROLES } from '../../core/api/members.ts';
import type { Lab } from '../../lab/lab.ts';
import {
  addMember,
  changeMember,
  describeActivity,
  describeMembers,
  removeMember,
} from '../../lab/members.ts';
import { route, type Route } from '../http/route.ts';

const MEMBERS_PATH = '/api/admin/members';
const MAX_NAME_LENGTH = 100;

const memberBody = z.object({
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH),
  role: z.enum(ROLES),
  studies: z.array(z.string()).default([]).describe('Their ids. An owner has every study.'),
});

export const memberRoutes = (lab: Lab): Route[] => [
  route({
    method: 'get',
    path: '/api/admin/me',
    summary: 'Say who is signed in.',
    access: 'viewer',
    returns: "`{ member, name, role }`. `member` is null for the lab's own secret.",
    handle: ({ researcher }) => researcher,
  }),
  route({
    method: 'get',
    path: MEMBERS_PATH,
    summary: 'List the members.',
    access: 'owner',
    returns: '`{ members: [{ member, name, role, studies, added_at }] }`.',
    handle: () => ({ members: describeMembers(lab) }),
  }),
  route({
    method: 'post',
    path: MEMBERS_PATH,
    summary: "Add a member. Their secret works wherever the lab's does, within their role.",
    access: 'owner',
    body: memberBody,
    returns: '`{ member, secret }`. The secret is never shown again.',
    async handle({ readBody, log }) {
      const details = await readBody();
      const added = await addMember(lab, details);
      await log(`added ${details.name} as ${details.role}`);
      return added;
    },
  }),
  route({
    method: 'put',
    path: `${MEMBERS_PATH}/:member`,
    summary: "Change a member's name, role or studies, from their next request on.",
    access: 'owner',
    body: memberBody,
    returns: '`{}`.',
    async handle({ param, readBody, log }) {
      const details = await readBody();
      await changeMember(lab, param('member'), details);
      const studies = details.studies.join(', ') || 'no study';
      await log(
        `made ${details.name} ${details.role}${details.role === 'owner' ? '' : ` of ${studies}`}`,
      );
      return {};
    },
  }),
  route({
    method: 'delete',
    path: `${MEMBERS_PATH}/:member`,
    summary: 'Remove a member. Their secret and their sign-ins stop working at once.',
    access: 'owner',
    returns: '`{}`.',
    async handle({ param, log }) {
      await log(`removed ${(await removeMember(lab, param('member'))).name}`);
      return {};
    },
  }),
  route({
    method: 'get',
    path: '/api/admin/activity',
    summary: 'List what researchers have changed, and when they downloaded recruiter IDs.',
    access: 'owner',
    query: z.object({ page: z.coerce.number().int().min(1).default(1) }),
    returns:
      '`{ activity: [{ at, member, name, action, study, session, participant }], total, page, page_size }`.',
    handle: ({ query }) => describeActivity(lab, query.page),
  }),
];
