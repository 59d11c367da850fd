// The participant's total, among the figures above the board. It grows only when a trial ends, as a
// figure that fell with each excess move would give the minimum away.
import { fill } from '../../../core/texts/fill.ts';
import { en } from '../../../core/texts/variations/points.ts';
import { pointsOf, sumOfPoints } from '../../../core/trial/points.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Variation } from '../variation.ts';
import { createMeter } from '../view.ts';

function showPoints({ settings, game, view }: LiveTrial): void {
  const { texts, points_before } = settings;
  const meter = createMeter();
  meter.show(texts.points, points_before);
  view.meters.element.append(meter.element);

  game.listen(({ type }) => {
    if (type !== 'trial_end') return;
    const points = pointsOf(settings, game.now) ?? 0;
    const total = sumOfPoints(points_before, points);
    meter.show(texts.points, total);
    view.announce(fill(texts.points_earned, { points, total }));
  });
}

export default { texts: en, part: showPoints } satisfies Variation;
