// The researcher's Markdown as HTML, with the study's own pictures and sounds in it.
import { micromark } from 'micromark';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';
import { boundedMemo } from '../../core/memo.ts';
import { addressOf, mediaTypeOf, pathInAddress, type StudyFiles } from '../../core/study/files.ts';

const WITH_TABLES = { extensions: [gfmTable()], htmlExtensions: [gfmTableHtml()] };
const PICTURE = /<img src="([^"]*)" alt="([^"]*)"([^>]*)\/>/g;
const rendered = boundedMemo<string>(1000);

/** micromark writes any HTML in the Markdown as text, and drops links that could run code. */
export function markdownToHtml(markdown: string, files: StudyFiles): string {
  const html = rendered(markdown, () => micromark(markdown, WITH_TABLES));
  return html.replace(PICTURE, (whole, written: string, alt: string, rest: string) => {
    const path = pathInAddress(written.replaceAll('&amp;', '&')) ?? '';
    const file = Object.hasOwn(files, path) && files[path];
    if (!file) return whole;
    const src = addressOf(path, file);
    return mediaTypeOf(path)?.startsWith('audio')
      ? `<audio controls src="${src}" aria-label="${alt}"></audio>`
      : `<img src="${src}" alt="${alt}"${rest}/>`;
  });
}
