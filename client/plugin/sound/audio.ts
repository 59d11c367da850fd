// Beeps on the audio clock, which keeps time whatever the page is busy with.
export interface Beep {
  hertz: number;
  length_s: number;
}

export const BEEPS = {
  low: { hertz: 440, length_s: 0.1 },
  high: { hertz: 880, length_s: 0.1 },
  beat: { hertz: 660, length_s: 0.04 },
} satisfies Record<string, Beep>;

const VOLUME = 0.35;
/** A sound that starts or stops at once clicks. */
const RAMP_S = 0.005;
/** Browsers round their clocks, so a true stamp can seem a little ahead. */
const STAMP_AHEAD_MS = 20;
/** No speaker is slower than this, over Bluetooth either. */
const LONGEST_DELAY_MS = 1000;

let shared: AudioContext | undefined;

/** A browser lets it run only once it has been asked for during a press. */
export function wakeAudio(): AudioContext {
  shared ??= new AudioContext({ latencyHint: 'interactive' });
  if (shared.state !== 'running') shared.resume().catch(() => {});
  return shared;
}

/** `at_s` is on the audio clock. Disconnecting the result cancels the beep. */
export function playBeep(audio: AudioContext, { hertz, length_s }: Beep, at_s: number): AudioNode {
  const tone = new OscillatorNode(audio, { frequency: hertz });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain
    .setValueAtTime(0, at_s)
    .linearRampToValueAtTime(VOLUME, at_s + RAMP_S)
    .setValueAtTime(VOLUME, at_s + length_s - RAMP_S)
    .linearRampToValueAtTime(0, at_s + length_s);
  tone.connect(volume).connect(audio.destination);
  tone.start(at_s);
  tone.stop(at_s + length_s);
  return volume;
}

/** When a moment of the audio clock leaves the speaker, on the clock of `performance.now()`. */
export function heardAt(audio: AudioContext, at_s: number): number {
  const { contextTime = 0, performanceTime = 0 } = audio.getOutputTimestamp();
  const now_ms = performance.now();
  const played_ms = now_ms + (at_s - audio.currentTime) * 1000;
  const stampedDelay_ms = performanceTime + (at_s - contextTime) * 1000 - played_ms;
  // Older versions of Safari report none.
  const reportedDelay_ms = (audio.outputLatency || 0) * 1000;
  // The stamp is the steadier of the two. But it is 0 until the first sound has gone out, WebKit's
  // can lie seconds in the future, and Firefox's leaves the delay out.
  const isStampTrue =
    contextTime > 0 &&
    performanceTime < now_ms + STAMP_AHEAD_MS &&
    stampedDelay_ms > reportedDelay_ms / 2 &&
    stampedDelay_ms < LONGEST_DELAY_MS;
  return played_ms + (isStampTrue ? stampedDelay_ms : reportedDelay_ms);
}
