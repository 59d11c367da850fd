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
  const { contextTime, performanceTime } = audio.getOutputTimestamp();
  // Both are 0 until the first sound has gone out.
  return contextTime && performanceTime
    ? performanceTime + (at_s - contextTime) * 1000
    : performance.now() + (at_s - audio.currentTime) * 1000;
}
