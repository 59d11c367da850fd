// A chart as a file that stands alone: on white, under its title and the words that explain it.
import { wrapped } from '../wording.ts';
import { FONT, INK, MUTED } from './chart.ts';

const SVG = 'http://www.w3.org/2000/svg';
const PADDING = 16;
const TITLE = { size: 15, weight: 600, fill: INK };
const NOTE = { size: 12, weight: 400, fill: MUTED };

export function figureFile(chart: SVGSVGElement, title: string, notes: string[]): SVGSVGElement {
  const element = (name: string, attributes: object, text = ''): SVGElement => {
    const made = chart.ownerDocument.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    made.textContent = text;
    return made;
  };
  const inner = Number(chart.getAttribute('width'));
  let y = PADDING - 6;
  const lines = [title, ...notes].flatMap((text, index) => {
    const { size, weight, fill } = index === 0 ? TITLE : NOTE;
    return wrapped(text, Math.floor(inner / (0.56 * size))).map((line) => {
      y += size + 5;
      return element(
        'text',
        { x: PADDING, y, fill, 'font-size': size, 'font-weight': weight },
        line,
      );
    });
  });
  const width = inner + 2 * PADDING;
  const height = Math.ceil(y + Number(chart.getAttribute('height')) + 2 * PADDING);
  const body = element('g', { transform: `translate(${PADDING},${y + PADDING})` });
  // Its style would scale it to the page that it was drawn for.
  chart.removeAttribute('class');
  body.append(chart);
  const viewBox = `0 0 ${width} ${height}`;
  const file = element('svg', { width, height, viewBox, 'font-family': FONT });
  file.append(
    element('title', {}, title),
    element('rect', { width, height, fill: 'white' }),
    ...lines,
    body,
  );
  return file as SVGSVGElement;
}
