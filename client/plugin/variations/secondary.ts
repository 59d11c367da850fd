// A secondary task: tones to respond to, or a metronome to speak to.
import { en } from '../../../core/texts/variations/secondary.ts';
import type { Act } from '../../../core/trial/game.ts';
import { isInterrupted } from '../../../core/trial/waits.ts';
import { controlButton, onKey, onPress } from '../controls.ts';
import { element } from '../element.ts';
import type { LiveTrial } from '../live-trial.ts';
import type { Settings } from '../settings.ts';
import { BEEPS, heardAt, playBeep, wakeAudio } from '../sound/audio.ts';
import { checkSound, explainTask } from '../sound/check.ts';
import type { Variation } from '../variation.ts';
import './secondary.css';

const TICK_MS = 50;
/** The page can stall for this long, and no sound is late. */
const AHEAD_MS = 1500;
const FLASH_MS = 120;

/** What this participant has been through since the page was loaded. */
let checked: { canHear: boolean; tasks: Set<string> } | null = null;

/** A trial that is resumed has its clock running, so nothing comes before it. */
async function prepare(display: HTMLElement, settings: Settings): Promise<void> {
  if (!settings.secondary || settings.resume_from.length > 0) return;
  checked ??= { canHear: await checkSound(display, settings), tasks: new Set() };
  if (checked.tasks.has(settings.secondary.task)) return;
  checked.tasks.add(settings.secondary.task);
  await explainTask(display, settings);
}

interface Scheduled {
  sound: keyof typeof BEEPS;
  /** On the audio clock. */
  at_s: number;
  node: AudioNode;
}

/** Sounds fall on whole intervals from the onset. One that cannot come on time is left out. */
function playSounds({ settings, game, clock, view, signal }: LiveTrial): void {
  if (!settings.secondary) return;
  const { task, every_s, target_share } = settings.secondary;
  const audio = wakeAudio();
  const timeOf = (at_s: number): number => clock.at(heardAt(audio, at_s));
  const every_ms = every_s * 1000;
  let nextBeat = Math.floor(clock.now() / every_ms) + 1;
  let scheduled: Scheduled[] = [];
  let wasSilent = false;

  function logSounded(): void {
    const now_ms = clock.now();
    const sounded = scheduled.filter(({ at_s }) => timeOf(at_s) <= now_ms);
    scheduled = scheduled.slice(sounded.length);
    for (const { sound, at_s } of sounded) {
      if (sound !== 'beat') game.log({ type: 'tone', time_ms: timeOf(at_s), pitch: sound });
    }
  }

  function cancel(): void {
    for (const { node } of scheduled.splice(0)) node.disconnect();
    nextBeat = Math.floor(clock.now() / every_ms) + 1;
  }

  function noteSilence(): void {
    if (!wasSilent) game.log({ type: 'silence', time_ms: clock.now() });
    wasSilent = true;
  }

  function scheduleAhead(): void {
    for (; nextBeat * every_ms < clock.now() + AHEAD_MS; nextBeat++) {
      const at_s = audio.currentTime + (nextBeat * every_ms - timeOf(audio.currentTime)) / 1000;
      if (at_s <= audio.currentTime) continue;
      const pitch = Math.random() < target_share ? 'high' : 'low';
      const sound = task === 'tones' ? pitch : 'beat';
      scheduled.push({ sound, at_s, node: playBeep(audio, BEEPS[sound], at_s) });
    }
  }

  function tick(): void {
    if (checked?.canHear === false) noteSilence();
    if (isInterrupted(game.now)) return cancel();
    if (audio.state === 'running') {
      logSounded();
      if (!signal.aborted) scheduleAhead();
    } else if (clock.now() >= nextBeat * every_ms || scheduled.length > 0) {
      cancel();
      noteSilence();
      view.say({ text: settings.texts.sound_off });
    }
  }

  const ticker = setInterval(tick, TICK_MS);
  game.listen(({ type }) => type === 'interruption_start' && cancel());
  // This runs before the board's own listeners, so a tone just before the last move is logged.
  for (const type of ['pointerdown', 'pointerup', 'keydown']) {
    addEventListener(type, () => wakeAudio().state === 'running' && logSounded(), {
      capture: true,
      signal,
    });
  }
  signal.addEventListener('abort', () => {
    clearInterval(ticker);
    cancel();
  });
}

function takeResponses(trial: LiveTrial): HTMLElement {
  const { settings, game } = trial;
  const button = controlButton(settings.texts.tones_button, settings.texts.tones_key);
  const respond = (act: Act): void => {
    if (isInterrupted(game.now)) return;
    game.log({ type: 'tone_response', ...act });
    button.classList.add('hanoi-pressed');
    setTimeout(() => button.classList.remove('hanoi-pressed'), FLASH_MS);
  };
  onPress(button, trial, respond);
  onKey(' ', trial, respond, () => !isInterrupted(game.now));
  return button;
}

function runSecondaryTask(trial: LiveTrial): void {
  const { settings, view } = trial;
  const content =
    settings.secondary?.task === 'tones'
      ? takeResponses(trial)
      : settings.texts.metronome_instructions;
  view.message.after(element('div', { class: 'hanoi-controls hanoi-secondary' }, content));
  playSounds(trial);
}

export default {
  texts: en,
  prepare,
  part: runSecondaryTask,
  forgetParticipant: () => void (checked = null),
} satisfies Variation;
