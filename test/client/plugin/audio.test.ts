import { expect, onTestFinished, test, vi } from 'vitest';
import { heardAt } from '../../../client/plugin/sound/audio.ts';

// The page's clock is at 20 s and the audio clock at 3 s. The tone is due half a second later.
test.each([
  ['a true stamp', 2.94, 19_995, 0.04, 20_555],
  ['no stamp yet', 0, 0, 0.04, 20_540],
  ["Firefox's stamp, which leaves the delay out", 2.96, 19_960, 0.04, 20_540],
  ["WebKit's stamp, which lies in the future", 2.997, 22_997, 0, 20_500],
  ['a stamp in the near future', 2.997, 20_300, 0, 20_500],
  ['a stamp far behind the audio clock', 0.0001, 19_995, undefined, 20_500],
])('when a tone is heard, given %s', (_, contextTime, performanceTime, outputLatency, heard_ms) => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(20_000);
  onTestFinished(() => clock.mockRestore());
  const getOutputTimestamp = () => ({ contextTime, performanceTime });
  const audio = { currentTime: 3, outputLatency, getOutputTimestamp } as AudioContext;
  expect(heardAt(audio, 3.5)).toBeCloseTo(heard_ms, 6);
});
