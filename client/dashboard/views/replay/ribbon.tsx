// The ribbon under a replay's timeline: which moves were searching, and which were planned.
import type { VNode } from 'preact';
import { finalPlanOf } from '../../../../analysis/profiles/profile.ts';
import type { ScoredTrial } from '../../../../analysis/scoring/score.ts';

/** Each fitted move's chance of having been planned, by its number. */
export type Planned = ReadonlyMap<number, number>;

interface Props {
  trial: ScoredTrial;
  planned: Planned;
  seek: (played: number) => void;
}

export function Ribbon({ trial: { row, moves }, planned, seek }: Props): VNode {
  const finalPlan = row.solved ? finalPlanOf(planned) : null;
  const share = (played: number): string => `${(100 * played) / moves.length}%`;
  const likely = [...planned.values()].filter((chance) => chance >= 0.5).length;
  return (
    <div class="ribbon">
      <svg role="img" aria-label={`${likely} of ${planned.size} moves were probably planned`}>
        {Array.from(planned, ([move, chance]) => {
          const at = { x: share(move - 1), width: share(1) };
          return (
            <>
              <rect class="searching" {...at} y={6} height={16} />
              <rect class="planning" {...at} y={22 - 16 * chance} height={16 * chance} />
            </>
          );
        })}
        {finalPlan !== null && (
          <svg x={share(finalPlan - 1)}>
            <path d="M-5 0h10l-4 5v19h-2V5z" />
          </svg>
        )}
      </svg>
      <div class="row spread small">
        <span class="muted">
          <i class="searching" /> Searching <i class="planning" /> Planning
        </span>
        {finalPlan === null ? (
          <span class="muted">No final plan reached the goal.</span>
        ) : (
          <button class="button" onClick={() => seek(finalPlan - 1)}>
            Final plan: from move {finalPlan}
          </button>
        )}
      </div>
    </div>
  );
}
