// Feedback on request: a button that says whether the latest legal move led closer to the goal.
import { en } from '../../../core/texts/variations/feedback.ts';
import { addHelpButton } from '../controls.ts';
import type { LiveTrial } from '../live-trial.ts';
import { feedbackOn } from '../messages.ts';
import type { Variation } from '../variation.ts';

function offerFeedback(trial: LiveTrial): void {
  const { settings, game, view } = trial;
  const label = addHelpButton(trial, 'F', (act) => {
    const move = game.events.findLast((event) => event.type === 'move' && event.legal);
    if (move?.type !== 'move') return view.say({ text: settings.texts.feedback_no_move });
    game.log({ type: 'feedback_request', ...act });
    if (!game.now.end) view.say(feedbackOn(move, game.now.state, settings));
  });
  label.append(settings.texts.feedback_button);
}

export default { texts: en, part: offerFeedback } satisfies Variation;
