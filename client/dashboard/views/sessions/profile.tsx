// A session's profile, and the modes of its moves, against the fit of its whole study.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { profileOf } from '../../../../analysis/profiles/analyse.ts';
import { studyTrialsOf } from '../../../../analysis/profiles/moves.ts';
import { chancesByTrial, readingOf } from '../../../../analysis/profiles/profile.ts';
import type { ProfileFit } from '../../../../analysis/profiles/results.ts';
import { describeProfile } from '../../../../analysis/report/describe-profiles.ts';
import type { ScoredSession } from '../../../../analysis/scoring/score.ts';
import { ExhibitCard } from '../../components/result.tsx';
import { useJob } from '../../use-request.ts';
import type { Planned } from '../replay/ribbon.tsx';
import type { StudyView } from '../study-view.tsx';

export interface SessionProfile {
  /** For each trial. Undefined for practice, and for one that is not fitted. */
  planned: (Planned | undefined)[];
  card: VNode;
}

/** Undefined until the server has made the fit. A preview is scored against the real sessions. */
export function useProfile(session: ScoredSession, view: StudyView): SessionProfile | undefined {
  const kind = view.kind === 'preview' ? 'real' : view.kind;
  const { reply: fit } = useJob<ProfileFit | null>(
    view.api(['analyses'], { name: 'profile-fit', kind }),
  );
  return useMemo(() => {
    const tests = session.trials.filter(({ row }) => !row.practice);
    if (fit === undefined || tests.length === 0) return undefined;
    const trials = studyTrialsOf({ ...session, trials: tests });
    const reading = fit && readingOf(trials, fit);
    const chances = reading ? chancesByTrial(trials, reading, 'planned') : [];
    const planned = session.trials.map((trial) => {
      const index = tests.indexOf(trial);
      const [own, numbers = []] = [chances[index], trials[index]?.numbers];
      return own?.length ? new Map(numbers.map((move, at) => [move, own[at] ?? 0])) : undefined;
    });
    const exhibit = describeProfile(profileOf(trials, fit, reading), fit);
    return { planned, card: <ExhibitCard exhibit={exhibit} view={view} /> };
  }, [session, fit]);
}
