import { createContext, type ComponentChildren, type VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SIMULATED_STAMP, type Canvas } from '../../../analysis/charts/chart.ts';
import { figureFile } from '../../../analysis/charts/figure-file.ts';
import type { State } from '../../../core/puzzle/state.ts';
import { saveFile } from '../api.ts';
import { IsSimulated } from '../contexts.ts';
import { Card } from './layout.tsx';
import { BoardPicture } from './pictures.tsx';

/** Wide enough for a slide, whatever the screen. */
const FILE_WIDTH = 680;
/** Over 300 dpi across a journal's page. */
const PNG_SCALE = 4;

const useStamp = (): string | undefined => (useContext(IsSimulated) ? SIMULATED_STAMP : undefined);

/** How many people the charts below are of, for their downloads to say. */
export const SampleSize = createContext<string | undefined>(undefined);

type Draw = (canvas: Canvas) => SVGSVGElement;

interface ChartProps {
  /** The chart is drawn anew whenever this is another function. */
  draw: Draw;
  maxWidth?: number;
  /** Called with what the pointer is on, or null. */
  onPoint?: (value: unknown) => void;
  /** Laid over the chart. */
  children?: ComponentChildren;
}

function DrawnChart({ draw, maxWidth = Infinity, onPoint, children }: ChartProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const stamp = useStamp();
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const measure = (): void => setWidth(Math.min(maxWidth, frame.current?.clientWidth ?? 0));
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, [maxWidth]);

  useLayoutEffect(() => {
    if (width > 0) frame.current?.replaceChildren(draw({ document, width, stamp }));
  }, [draw, width, stamp]);

  return (
    <div class="plot">
      <div ref={frame} onInput={({ target }) => onPoint?.((target as { value?: unknown }).value)} />
      {children}
    </div>
  );
}

/** Makes each kind of file from the figure's SVG. */
const FILE_KINDS = {
  SVG: (svg: Blob) => Promise.resolve(svg),
  async PNG(svg: Blob): Promise<Blob> {
    const image = new Image();
    image.src = URL.createObjectURL(svg);
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  },
};

interface FigureProps extends ChartProps {
  title: string;
  note?: string;
  /** Whose data it shows, such as a participant and a trial. It names the downloads. */
  subject?: string;
  wide?: boolean;
  /** Beside the downloads. */
  controls?: ComponentChildren;
  footer?: ComponentChildren;
}

function Downloads({ title, note, subject, draw }: FigureProps): VNode {
  const stamp = useStamp();
  const sampleSize = useContext(SampleSize);

  async function save(kind: keyof typeof FILE_KINDS): Promise<void> {
    const heading = subject ? `${subject}: ${title}` : title;
    const notes = [sampleSize, note].filter((text) => text !== undefined);
    const figure = figureFile(draw({ document, width: FILE_WIDTH, stamp }), heading, notes);
    const svg = new Blob([new XMLSerializer().serializeToString(figure)], {
      type: 'image/svg+xml',
    });
    const name = heading.replace(/[^\p{L}\p{N}]+/gu, '-');
    saveFile(`${name}.${kind}`.toLowerCase(), await FILE_KINDS[kind](svg));
  }

  return (
    <span class="downloads">
      <svg
        width="12"
        height="12"
        fill="none"
        stroke="currentColor"
        stroke-width="1.4"
        aria-hidden="true"
      >
        <path d="M6 0v8M2.5 4.8 6 8.3l3.5-3.5M1 11.3h10" />
      </svg>
      {(['SVG', 'PNG'] as const).map((kind) => (
        <button
          class="button quiet"
          aria-label={`Download ${kind}: ${title}`}
          onClick={() => void save(kind)}
        >
          {kind}
        </button>
      ))}
    </span>
  );
}

/** A chart on a card, with its downloads. */
export function Figure(props: FigureProps): VNode {
  const { title, note, wide, controls, footer } = props;
  const actions = (
    <>
      {controls}
      <Downloads {...props} />
    </>
  );
  return (
    <Card {...{ title, note, wide, actions }}>
      <DrawnChart {...props} />
      {footer}
    </Card>
  );
}

interface SpaceProps extends FigureProps {
  describe: (state: State) => string;
}

/** A chart of the problem space, which shows the board of the state pointed at. */
export function SpaceFigure({ describe, ...figure }: SpaceProps): VNode {
  const [state, setState] = useState<State | null>(null);
  return (
    <Figure {...figure} onPoint={(value) => setState(typeof value === 'string' ? value : null)}>
      <div class="pointed small muted">
        {state === null ? (
          'Point at a state to see its board.'
        ) : (
          <>
            <BoardPicture state={state} pegs={3} scale={1} />
            <code>{state}</code>
            {describe(state)}
          </>
        )}
      </div>
    </Figure>
  );
}
