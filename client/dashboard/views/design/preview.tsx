// Plays the unsaved study, or one part of it, on the participant's own page in a frame.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { conditionName } from '../../../../analysis/wording.ts';
import type { PreviewReply, PreviewRequest } from '../../../../core/api/studies.ts';
import type { Study } from '../../../../core/study/study.ts';
import { apiUrl, send } from '../../api.ts';
import { Segments, Select } from '../../components/fields.tsx';
import { Loaded } from '../../components/notices.tsx';
import { useAwaited } from '../../use-request.ts';
import { notePreviewed } from './checklist.tsx';

const SIZES = { Phone: { width: 375, height: 667 }, Desktop: { width: 1280, height: 720 } };
type Size = keyof typeof SIZES;

function Screen({ reply, size }: { reply: PreviewReply; size: Size }): VNode {
  const room = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLIFrameElement>(null);
  const [space, setSpace] = useState({ width: 1, height: 1 });
  const { width, height } = SIZES[size];
  const scale = Math.min(1, space.width / width, space.height / height);

  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([entry]) => entry && setSpace(entry.contentRect));
    if (room.current) sizes.observe(room.current);
    function answer({ source, data }: MessageEvent<unknown>): void {
      const page = frame.current?.contentWindow;
      if (source === page && data === 'ready') page?.postMessage(reply, location.origin);
    }
    addEventListener('message', answer);
    return () => {
      sizes.disconnect();
      removeEventListener('message', answer);
    };
  }, []);

  return (
    <div class="preview-room" ref={room}>
      <iframe
        ref={frame}
        title="What participants see"
        src="admin/preview"
        style={{
          width: `${width}px`,
          height: `${height}px`,
          transform: `translate(-50%, -50%) scale(${scale})`,
        }}
      />
    </div>
  );
}

export type PreviewTarget = Omit<PreviewRequest, 'source' | 'files'>;

interface Props extends Pick<PreviewRequest, 'source' | 'files'> {
  study: Study;
  target: PreviewTarget;
  onClose: () => void;
}

export function Preview({ source, files, study, target, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const choices = study.conditions.flatMap(({ name, blocks }, value) =>
    !target.block || blocks.some((block) => block.name === target.block)
      ? { value, label: conditionName(name) }
      : [],
  );
  const [condition, setCondition] = useState(target.condition ?? choices[0]?.value ?? 0);
  const [size, setSize] = useState<Size>(innerWidth < 700 ? 'Phone' : 'Desktop');
  const made = useAwaited(async () => {
    const body = { source, files, ...target, condition };
    const reply = await send<PreviewReply>('POST', apiUrl(['preview']), body);
    notePreviewed(study.id);
    return reply;
  }, [condition]);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} class="preview" aria-label="Preview" onClose={onClose}>
      <div class="row spread">
        <div>
          <h2>{target.block ? `Preview of “${target.block}”` : 'Preview'}</h2>
          <p class="muted small">Nothing that you do here is stored.</p>
        </div>
        <div class="row">
          {choices.length > 1 && (
            <Select label="Condition" choices={choices} value={condition} onChange={setCondition} />
          )}
          <Segments<Size>
            label="Size"
            choices={(['Phone', 'Desktop'] as const).map((value) => ({ value, label: value }))}
            value={size}
            onChange={setSize}
          />
          <button class="button" onClick={made.reload}>
            Start again
          </button>
          <button class="button primary" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
      </div>
      <Loaded from={made}>{(reply) => <Screen reply={reply} size={size} />}</Loaded>
    </dialog>
  );
}
