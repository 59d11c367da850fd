// The tables that stand between `<!-- table: NAME -->` and `<!-- end -->` in docs/.
import { columnsMarkdown, markdownTable } from '../../analysis/formats/codebook.ts';
import { QUALITY_FLAGS } from '../../analysis/scoring/flags.ts';
import { RECRUITER_COLUMNS } from '../../analysis/tables/sessions.ts';
import { TABLES } from '../../analysis/tables/tables.ts';
import { eventSchema } from '../../core/events.ts';
import { LIMITS } from '../../core/limits.ts';
import { RECRUITERS } from '../../core/recruiters/recruiters.ts';
import { studyJsonSchema } from '../../core/study/file/schema.ts';
import { SETTING_ENTRIES, SETTINGS } from '../../core/study/settings.ts';

const code = (name: string) => `\`${name}\``;
const codes = (names: string[]) => names.map(code).join(', ');

function keysTable(section, wanted = (key: string) => !(key in SETTINGS)) {
  const { properties, required = [] } = section.items ?? section;
  const rows = Object.keys(properties)
    .filter(wanted)
    .map((key) => {
      const { description, enum: values } = properties[key];
      return [
        code(key) + (required.includes(key) ? ' (needed)' : ''),
        (values ? `One of ${codes(values)}. ` : '') + description,
      ];
    });
  return markdownTable(['key', 'meaning'], rows);
}

const study = studyJsonSchema();
const { blocks, conditions, questions_before, comprehension, recruiter, device, texts } =
  study.properties!;
const { problems } = blocks.items.properties;

export const REFERENCE_TABLES = {
  study: keysTable(study),
  settings: keysTable(study, (key) => key in SETTINGS),
  ...Object.fromEntries(
    SETTING_ENTRIES.filter(([, { kind }]) => kind === 'section').map(([name]) => [
      name,
      keysTable(study.properties![name].anyOf.at(-1), () => true),
    ]),
  ),
  blocks: keysTable(blocks),
  'problem-keys': keysTable(problems),
  generate: keysTable(problems.items.properties.generate),
  staircase: keysTable(blocks.items.properties.staircase),
  repeat: keysTable(blocks.items.properties.repeat),
  conditions: keysTable(conditions),
  visits: keysTable(study.properties!.visits),
  questions: keysTable(questions_before),
  comprehension: keysTable(comprehension),
  recruiter: keysTable(recruiter),
  device: keysTable(device),
  bonus: keysTable(study.properties!.bonus),
  exclude_if: keysTable(study.properties!.exclude_if),
  texts: keysTable(texts, () => true),
  recruiters: markdownTable(
    ['`type`', 'recruiter', 'ID parameter', 'also kept'],
    Object.entries(RECRUITERS).map(([type, { name, idParam, keptParams }]) => [
      code(type),
      name,
      idParam ? code(idParam) : '',
      codes(keptParams),
    ]),
  ),
  flags: markdownTable(
    ['flag', 'meaning'],
    Object.entries(QUALITY_FLAGS).map(([name, { meaning }]) => [code(name), meaning]),
  ),
  ...Object.fromEntries(
    Object.entries(TABLES).map(([name, { columns }]) => [name, columnsMarkdown(columns)]),
  ),
  'recruiter-columns': columnsMarkdown(RECRUITER_COLUMNS),
  'event-types': markdownTable(
    ['type', 'meaning', 'fields'],
    eventSchema.options.map(({ shape, description }) => [
      code(shape.type.value),
      description!,
      codes(Object.keys(shape).filter((key) => key !== 'seq' && key !== 'type')),
    ]),
  ),
  limits: markdownTable(
    ['limit', 'at most'],
    Object.entries({
      'bytes in a body': LIMITS.bodyBytes,
      'levels of nesting': LIMITS.nesting,
      'characters in a field': LIMITS.fieldLength,
      'characters in a recruiter ID': LIMITS.recruiterIdLength,
      'link parameters': LIMITS.linkParameters,
      'events in a batch': LIMITS.eventsPerBatch,
      'events in a session': LIMITS.eventsPerSession,
      "bytes in a session's events": LIMITS.bytesPerSession,
      [`further bytes, for events of up to ${LIMITS.smallEventBytes} bytes`]: LIMITS.spareBytes,
      'bytes in a rescue file': LIMITS.rescueFileBytes,
      'new sessions a minute from one address': LIMITS.newSessionsPerMinute,
      'sessions marked as paid at once': LIMITS.sessionsPerPayment,
      'exports at once': LIMITS.exportsAtOnce,
      'seconds for which a download may pause': LIMITS.downloadIdleMs / 1000,
    }).map(([limit, value]) => [limit, value.toLocaleString('en')]),
  ),
};
