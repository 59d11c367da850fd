// The participant's browser: whether it can run a study, what it runs on, and what it does to the page meanwhile.
import type { StudyEntry } from '../../core/api/participant.ts';
import type { SessionEvent, Without } from '../../core/events.ts';
import type { Device } from '../../core/study/study.ts';
import { cutToFit } from './api.ts';

type PageEvent = Without<Extract<SessionEvent, { on: boolean }>, 'seq'>;

/** Chrome 108, Firefox 101, Safari 15.4 or later, and a stylesheet that has arrived. */
export function canRunStudy(): boolean {
  const functions = [
    typeof Array.prototype.findLast,
    typeof Array.prototype.at,
    typeof Object.hasOwn,
    typeof structuredClone,
    typeof reportError,
    typeof PointerEvent,
    typeof HTMLDialogElement,
    typeof AbortSignal.prototype.throwIfAborted,
    typeof Element.prototype.replaceChildren,
  ];
  const hasStyles = getComputedStyle(document.body).getPropertyValue('--bar') !== '';
  return hasStyles && CSS.supports('height', '1dvh') && !functions.includes('undefined');
}

const SMALLEST_TABLET_PX = 600;

export function deviceKind(): Device {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Mac, and with a trackpad its pointer is fine.
  const isIpad = userAgent.includes('Macintosh') && maxTouchPoints > 1;
  const isHandheld = isIpad || /Android|iPhone|iPad/.test(userAgent);
  if (!isHandheld && !matchMedia('(pointer: coarse)').matches) return 'computer';
  return Math.min(screen.width, screen.height) < SMALLEST_TABLET_PX ? 'phone' : 'tablet';
}

/**
 * No browser says that it has translated a page, but each leaves a mark: another language, Chrome's
 * `<font>`, Edge's attribute, or other words on the links in the top bar, which the page never changes.
 */
function translationCheck(language: string): () => boolean {
  const links = [...document.querySelectorAll('.tools > .link')];
  const wording = (): string => links.map((link) => link.textContent).join();
  const original = wording();
  return () =>
    document.documentElement.lang !== language ||
    document.querySelector('font, [_msttexthash]') !== null ||
    wording() !== original;
}

interface Watch {
  events: () => readonly SessionEvent[];
  record: (event: PageEvent) => void;
  signal: AbortSignal;
}

/**
 * Records full screen, a window below the minimum, and translation, whenever one differs from what
 * the log last said. Returns that check, to be run when recording begins.
 */
export function watchPage(
  { device, language }: StudyEntry,
  { events, record, signal }: Watch,
): () => void {
  const isTranslated = translationCheck(language);
  // It counts until the next load, as what was read in translation stays read.
  let wasTranslated = false;

  function check(): void {
    wasTranslated ||= isTranslated();
    const states: PageEvent[] = [
      { type: 'fullscreen', on: Boolean(document.fullscreenElement) },
      {
        type: 'small_window',
        on: innerWidth < device.min_width_px || innerHeight < device.min_height_px,
        width_px: innerWidth,
        height_px: innerHeight,
      },
      { type: 'translation', on: wasTranslated, language: cutToFit(document.documentElement.lang) },
    ];
    for (const state of states) {
      const logged = events().findLast(({ type }) => type === state.type) as PageEvent | undefined;
      if (state.on !== (logged?.on ?? false)) record(state);
    }
  }

  const observer = new MutationObserver(() => {
    if (!wasTranslated && isTranslated()) check();
  });
  observer.observe(document.documentElement, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['lang'],
  });
  signal.addEventListener('abort', () => observer.disconnect());
  for (const type of ['resize', 'fullscreenchange']) addEventListener(type, check, { signal });
  return check;
}
