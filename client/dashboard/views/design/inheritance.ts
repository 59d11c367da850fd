// Where a setting's value comes from when a part leaves it out, and which parts change it.
import type { Path } from '../../../../core/study/file/mistakes.ts';
import { inherited, type Level } from '../../../../core/study/file/problems.ts';
import { SETTINGS, type SettingName } from '../../../../core/study/settings.ts';
import { asEntry, asList, asText, valueAt, type Entry, type Value } from './document.ts';
import { namesIn, singular } from './parts.ts';

/** The parts that a part's settings override, the weakest first. */
function outerParts(study: Entry, part: Path): Path[] {
  const [list, at = 0, , block = ''] = part;
  if (part.length === 0) return [];
  if (part.length === 2) return [[]];
  if (list === 'blocks') return [[], [list, at]];
  const ofBlock = ['blocks', namesIn(study, 'blocks').indexOf(String(block))];
  const outer = [[], ofBlock, part.slice(0, 2)];
  return part.length > 4 ? [...outer, part.slice(0, 4)] : outer;
}

function partName(study: Entry, part: Path): string {
  if (part.length === 0) return 'the study';
  const name = asText(valueAt(study, [...part.slice(0, 2), 'name']));
  return `the ${singular(part[0])} “${name}”`;
}

export interface Inheritance {
  value: Value;
  /** Null for the default. */
  from: string | null;
}

/** Null for a key that is not a trial's setting. */
export function inheritanceOf(study: Entry, path: Path): Inheritance | null {
  const name = String(path.at(-1)) as SettingName;
  const part = path.slice(0, -1);
  const canHaveSettings = [0, 2, 4, 6].includes(part.length);
  if (!Object.hasOwn(SETTINGS, name) || !canHaveSettings) return null;
  const levels = outerParts(study, part).map(
    (outer) => ({ path: outer, entry: asEntry(valueAt(study, outer)) }) as Level,
  );
  const { written, path: where } = inherited(levels, name);
  return written === undefined
    ? { value: String(SETTINGS[name].default ?? 'none'), from: null }
    : { value: written as Value, from: partName(study, where.slice(0, -1)) };
}

/** For a setting of the study or of a block: the parts that give it another value. */
export function overriders(study: Entry, path: Path): string[] {
  const name = String(path.at(-1));
  const isOfStudy = path.length === 1;
  if (!isOfStudy && (path.length !== 3 || path[0] !== 'blocks')) return [];
  const block = isOfStudy ? null : asText(valueAt(study, [...path.slice(0, 2), 'name']));
  const changesIt = (entry: Entry): boolean =>
    name in entry ||
    Object.entries(asEntry(entry.blocks)).some(
      ([other, changes]) => (block ?? other) === other && name in asEntry(changes),
    );
  return (isOfStudy ? ['blocks', 'conditions'] : ['conditions']).flatMap((list) =>
    asList(study[list]).flatMap((entry, at) =>
      changesIt(asEntry(entry)) ? partName(study, [list, at]) : [],
    ),
  );
}

/** For a setting of a condition: the blocks whose own value it takes the place of. */
export function overriddenBlocks(study: Entry, path: Path): string[] {
  const [list, , name = ''] = path;
  if (list !== 'conditions' || path.length !== 3 || valueAt(study, path) === undefined) return [];
  return namesIn(study, 'blocks').flatMap((block, at) => {
    const isChangedAgain = valueAt(study, [...path.slice(0, 2), 'blocks', block, name]);
    return valueAt(study, ['blocks', at, name]) && !isChangedAgain
      ? partName(study, ['blocks', at])
      : [];
  });
}
