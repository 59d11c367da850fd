// A draft's pictures, sounds and tasks. Each is uploaded at once, and is saved with the study.
import type { VNode } from 'preact';
import { fileSize } from '../../../../analysis/wording.ts';
import { namedPaths } from '../../../../core/study/file/named-files.ts';
import {
  faultOfFile,
  FILE_EXTENSIONS,
  FILE_LIMITS,
  filesAt,
  mediaTypeOf,
  plainPath,
  type StoredFile,
  type StudyFiles,
} from '../../../../core/study/files.ts';
import { apiUrl, send } from '../../api.ts';
import { Field } from '../../components/fields.tsx';
import { Card } from '../../components/layout.tsx';
import { Failure } from '../../components/notices.tsx';
import { Table } from '../../components/table.tsx';
import { useAction } from '../../use-request.ts';

const EXAMPLES_FOLDER = '../../../../studies/';
const EXAMPLE_FILES = import.meta.glob<string>('../../../../studies/*/**', {
  query: '?raw',
  import: 'default',
});

function upload(name: string, content: Blob): Promise<StoredFile> {
  const fault = faultOfFile(name, content.size);
  if (fault) throw new Error(fault);
  return send<StoredFile>('POST', apiUrl(['files'], { name }), content);
}

/** Uploads the files that one of the example studies names. */
export async function exampleFiles(source: string): Promise<StudyFiles> {
  const files: StudyFiles = {};
  for (const path of namedPaths(source)) {
    const read = EXAMPLE_FILES[EXAMPLES_FOLDER + path];
    if (read) files[path] = await upload(path, new Blob([await read()]));
  }
  return files;
}

/** A browser tells only a file's name, so it takes the path that the study has for that name. */
function pathFor({ name, webkitRelativePath }: File, known: readonly string[]): string {
  const own = plainPath(webkitRelativePath || name);
  if (known.includes(own)) return own;
  const [match, another] = new Set(known.filter((path) => path.endsWith(`/${own}`)));
  return match && !another ? match : own;
}

interface FileListProps {
  /** The draft's text. */
  source: string;
  files: StudyFiles;
  onChange: (files: StudyFiles) => void;
}

export function FileList({ source, files, onChange }: FileListProps): VNode {
  const action = useAction();
  const named = namedPaths(source);
  const used = new Set(named.flatMap((path) => Object.keys(filesAt(files, path))));
  const missing = named.filter((path) => Object.keys(filesAt(files, path)).length === 0);
  const paths = [...missing, ...Object.keys(files).sort()];

  function add({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    // A folder may hold anything besides.
    const chosen = [...(input.files ?? [])].filter(
      ({ name }) => !input.webkitdirectory || (mediaTypeOf(name) && !name.startsWith('.')),
    );
    input.value = '';
    action.run(async () => {
      if (chosen.length > FILE_LIMITS.count)
        throw new Error(`A study can have at most ${FILE_LIMITS.count} files.`);
      const added = { ...files };
      try {
        for (const file of chosen)
          added[pathFor(file, [...named, ...paths])] = await upload(file.name, file);
      } finally {
        onChange(added);
      }
    });
  }

  function statusOf(path: string): VNode | string {
    if (missing.includes(path)) return <span class="badge tone-danger">Missing: upload it</span>;
    return used.has(path) ? 'In use' : 'Not named in the study, so it will not be saved';
  }

  const sizeOf = (path: string): string => (files[path] ? fileSize(files[path].bytes) : '');
  const accept = FILE_EXTENSIONS.map((extension) => `.${extension}`).join();
  return (
    <Card
      title="Pictures, sounds and tasks"
      note={`Show a picture in any instructions with ![what it shows](name.png). A file of the same name replaces the old one, once you save. Up to ${FILE_LIMITS.bytes / 1e6} MB each, and ${FILE_LIMITS.bytesInAll / 1e6} MB in all.`}
    >
      {paths.length > 0 && (
        <Table
          label="Files"
          rows={paths}
          columns={[
            { heading: 'File', cell: (path) => <code>{path}</code> },
            { heading: 'Size', cell: sizeOf, look: 'numeric' },
            { heading: 'Status', cell: statusOf },
          ]}
        />
      )}
      <div class="row">
        <Field label="Add files">
          {(field) => (
            <input
              {...field}
              type="file"
              multiple
              accept={accept}
              disabled={action.busy}
              onChange={add}
            />
          )}
        </Field>
        <Field label="Add a folder">
          {(field) => (
            <input
              {...field}
              type="file"
              ref={(input) => input?.setAttribute('webkitdirectory', '')}
              disabled={action.busy}
              onChange={add}
            />
          )}
        </Field>
      </div>
      <Failure error={action.error} />
    </Card>
  );
}
