import { createContext, type ComponentChildren, type VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Canvas } from '../../../analysis/charts/chart.ts';
import type { State } from '../../../core/puzzle/state.ts';
import { saveFile } from '../api.ts';
import { Card } from './layout.tsx';
import { BoardPicture } from './pictures.tsx';

/** Wide enough for a slide, whatever the screen. */
const FILE_WIDTH = 680;

/** Words to print on every chart below, so that a download still says that it is simulated. */
export const Stamp = createContext<string | undefined>(undefined);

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
  const holder = useRef<HTMLDivElement>(null);
  const stamp = useContext(Stamp);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const measure = (): void => setWidth(Math.min(maxWidth, holder.current?.clientWidth ?? 0));
    const observer = new ResizeObserver(measure);
    if (holder.current) observer.observe(holder.current);
    measure();
    return () => observer.disconnect();
  }, [maxWidth]);

  useLayoutEffect(() => {
    if (width > 0) holder.current?.replaceChildren(draw({ document, width, stamp }));
  }, [draw, width, stamp]);

  return (
    <div class="plot">
      <div
        ref={holder}
        onInput={({ target }) => onPoint?.((target as { value?: unknown }).value)}
      />
      {children}
    </div>
  );
}

function download(title: string, draw: Draw, stamp?: string): void {
  const svg = draw({ document, width: FILE_WIDTH, stamp });
  svg.style.background = 'white';
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  const markup = new XMLSerializer().serializeToString(svg);
  saveFile(`${name}.svg`, new Blob([markup], { type: 'image/svg+xml' }));
}

interface FigureProps extends ChartProps {
  title: string;
  note?: string;
  wide?: boolean;
  /** Beside the download. */
  controls?: ComponentChildren;
  footer?: ComponentChildren;
}

/** A chart on a card, with its download. */
export function Figure({ title, note, wide, controls, footer, ...chart }: FigureProps): VNode {
  const stamp = useContext(Stamp);
  const save = (
    <button
      class="button quiet"
      aria-label={`Download SVG: ${title}`}
      onClick={() => download(title, chart.draw, stamp)}
    >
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
      SVG
    </button>
  );
  return (
    <Card
      title={title}
      note={note}
      wide={wide}
      actions={
        <>
          {controls}
          {save}
        </>
      }
    >
      <DrawnChart {...chart} />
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
