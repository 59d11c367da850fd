// Long work that the dashboard starts, asks after, and then fetches the result of.
import { randomUUID } from 'node:crypto';
import type { AnalysisProgress } from '../../analysis/measures/sample.ts';
import { Refusal } from '../../core/api/errors.ts';
import { route, type Route } from '../http/route.ts';
import type { RunOptions } from '../../lab/jobs/runner.ts';

const MAX_RUNNING = 6;
const MAX_FINISHED = 12;

export interface JobReply {
  job: string;
  /** A job that failed is `done` too, and its result is the refusal. */
  state: 'running' | 'done';
  progress: AnalysisProgress;
}

/** Gives its result as JSON text, so that a large one is never parsed here. */
type Work = (options: RunOptions) => Promise<string>;

/** What is worked out, and from which data. */
interface Topic {
  name: string;
  revision: string;
}

interface Entry extends JobReply {
  topic?: Topic;
  result: Promise<string>;
  cancel: AbortController;
}

export interface JobBoard {
  /**
   * Work on a topic is shared, and its result reused, until the revision changes. Newer work then
   * takes its place, and whoever was waiting gets the newer result.
   */
  start: (work: Work, topic?: Topic) => JobReply;
  /** Drops every analysis that may hold deleted data. */
  forgetResults: () => void;
  routes: Route[];
}

const replyOf = ({ job, state, progress }: Entry): JobReply => ({ job, state, progress });

export function createJobBoard(): JobBoard {
  const entries = new Map<string, Entry>();
  const those = (state: Entry['state']): Entry[] =>
    [...entries.values()].filter((entry) => entry.state === state);

  function drop({ job, cancel }: Entry): void {
    cancel.abort();
    entries.delete(job);
  }

  function begin(job: string, work: Work, topic?: Topic): Entry {
    const cancel = new AbortController();
    const onProgress = (update: unknown): void =>
      void (entry.progress = update as AnalysisProgress);
    const progress = { stage: 'Starting', done: 0, total: null };
    const result = work({ signal: cancel.signal, onProgress });
    const entry: Entry = { job, state: 'running', progress, topic, cancel, result };
    // A failure is not reused, so that asking again tries again.
    void result.catch(() => delete entry.topic).then(() => (entry.state = 'done'));
    entries.set(job, entry);
    return entry;
  }

  function start(work: Work, topic?: Topic): JobReply {
    const earlier = topic && [...entries.values()].find((one) => one.topic?.name === topic.name);
    if (earlier && earlier.topic?.revision === topic.revision) return replyOf(earlier);
    if (earlier) drop(earlier);
    if (those('running').length >= MAX_RUNNING) {
      throw new Refusal(
        'rate_limited',
        `${MAX_RUNNING} long tasks are under way. Try again when one is done.`,
      );
    }
    those('done').slice(0, -MAX_FINISHED).forEach(drop);
    return replyOf(begin(earlier?.job ?? randomUUID(), work, topic));
  }

  function find(job: string): Entry {
    const entry = entries.get(job);
    if (entry) return entry;
    throw new Refusal('not_found', 'The server no longer has this task. Start it again.');
  }

  const routes = [
    route({
      method: 'get',
      path: '/api/admin/jobs/:job',
      summary: 'Ask after a job.',
      access: 'researcher',
      returns: '`{ job, state, progress: { stage, done, total } }`.',
      errors: ['not_found'],
      handle: ({ param }) => replyOf(find(param('job'))),
    }),
    route({
      method: 'get',
      path: '/api/admin/jobs/:job/result',
      summary: "Wait for a job's result, or for the refusal that it ends with.",
      access: 'researcher',
      returns: 'What the route that started the job describes.',
      errors: ['not_found'],
      async handle({ param, response }) {
        const json = await find(param('job')).result;
        response.type('json').send(json);
      },
    }),
  ];
  const forgetResults = (): void =>
    [...entries.values()].filter(({ topic }) => topic).forEach(drop);
  return { start, forgetResults, routes };
}
