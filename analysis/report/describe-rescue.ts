import type { RescueReply } from '../../core/api/sessions.ts';
import { counted } from '../wording.ts';

interface RescueNotice {
  text: string;
  isWarning: boolean;
}

function describeEvents(reply: RescueReply): RescueNotice {
  const { session, events, added, first_conflict, rebuilt } = reply;
  if (first_conflict !== null) {
    return {
      text: `The file differs from the log of the session ${session} from event ${first_conflict} on. The log stands; these events are kept in the events table, marked set_aside.`,
      isWarning: true,
    };
  }
  if (rebuilt === null) {
    return {
      text: `Added ${counted(added, 'new event')} to the session ${session}. ${events - added} were there already.`,
      isWarning: false,
    };
  }
  const text = `Rebuilt the session ${session}, which the database lacked, with ${counted(added, 'event')}.`;
  if (rebuilt === 'own_version') return { text, isWarning: false };
  return {
    text: `${text} The version of the study that it began with is missing too. It has its own trials, and is listed under the current version.`,
    isWarning: true,
  };
}

/** What merging a rescue file did, for the terminal and the dashboard. */
export function describeRescue(reply: RescueReply): RescueNotice {
  if (reply.withdrawal === 'delete-data') {
    const text = `The participant of the session ${reply.session} withdrew, and its data has now been deleted. Delete this file too.`;
    return { text, isWarning: true };
  }
  const { text, isWarning } = describeEvents(reply);
  return { text: reply.withdrawal ? `${text} Its participant withdrew.` : text, isWarning };
}
