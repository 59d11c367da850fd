// Which of a section's keys its form shows first, and which it does not offer at all.
import { RULES } from '../../../../core/study/file/block-rules.ts';
import type { Path } from '../../../../core/study/file/mistakes.ts';
import type { QuestionEntry } from '../../../../core/study/file/question-schema.ts';
import { impliedType } from '../../../../core/study/file/questions.ts';
import { QUESTION_TYPES, takesKey, type QuestionType } from '../../../../core/study/questions.ts';
import { SETTING_ENTRIES, SETTINGS } from '../../../../core/study/settings.ts';
import { BLOCK_CONTENTS } from '../../../../core/study/study.ts';
import { asEntry, asList, type Entry } from './document.ts';
import { contentsOf, isQuestion, QUESTION_STARTS } from './parts.ts';

const COMMON = [
  ['title', 'name', 'type', 'id', 'text', 'completion_code', 'declined_code', 'return_url'],
  ['max_participants', 'language', 'consent', 'withdrawal', 'practice', 'order'],
  SETTING_ENTRIES.flatMap(([name, { common }]) => (common ? name : [])),
  ['block_order', 'instructions', 'blocks', 'comprehension'],
  ['disks', 'count', 'min_moves', 'max_moves'],
].flat();

interface Layout {
  first: string[];
  /** They would be a mistake here, or do nothing. */
  unfit: string[];
}

/** The keys that only some types of question take. */
const BY_TYPE = ['choices', 'min', 'max', 'labels', 'items'];

export const questionTypeOf = (question: Entry): QuestionType =>
  QUESTION_TYPES.find((type) => type === question.type) ??
  impliedType({ ...question, id: '' } as QuestionEntry);

function questionLayout(question: Entry): Layout {
  const type = questionTypeOf(question);
  return {
    first: [...COMMON, ...Object.keys(QUESTION_STARTS[type])],
    unfit: BY_TYPE.filter((key) => !takesKey(type, key)),
  };
}

function blockLayout(block: Entry): Layout {
  const contents = contentsOf(block);
  const others = contents.length > 0 ? [...BLOCK_CONTENTS, ...(block.task ? [] : ['files'])] : [];
  if (contents.includes('problems'))
    return { first: ['name', 'practice', 'order', 'problems', ...COMMON], unfit: others };
  return {
    first: ['name', ...contents, 'instructions'],
    unfit: [...others, ...RULES, ...Object.keys(SETTINGS)],
  };
}

/** A rule is by a flag, by status or by a score, and each kind has its own keys. */
function ruleLayout({ flag, status, measure }: Entry): Layout {
  const kinds = flag || status || measure ? ['flag', 'status', 'measure'] : [];
  const limits = flag === 'failed_attention' ? ['below'] : ['below', 'above'];
  const blocks = status ? ['block'] : [];
  return { first: [], unfit: [...kinds, ...(flag || status ? limits : []), ...blocks] };
}

export function layoutOf(study: Entry, path: Path, entry: Entry): Layout {
  const [list, at, , name] = path;
  if (isQuestion(path)) return questionLayout(entry);
  if (path.length === 2 && list === 'blocks') return blockLayout(entry);
  if (path.length === 2 && list === 'exclude_if') return ruleLayout(entry);
  if (path.length === 2 && list === 'visits') {
    const days = ['after_days', 'within_days'];
    return { first: ['name', ...days, 'blocks'], unfit: at === 0 ? days : [] };
  }
  if (path.length === 4 && list === 'conditions' && path[2] === 'blocks') {
    const block = asList(study.blocks).find((each) => asEntry(each).name === name);
    return { first: ['skip', ...(asEntry(block).problems ? COMMON : ['instructions'])], unfit: [] };
  }
  return { first: COMMON, unfit: [] };
}
