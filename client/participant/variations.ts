// Fetches the code and styles of the variations that a plan needs, and of no others.
import type { PlannedTrial } from '../../core/study/study.ts';
import { variationsIn } from '../../core/study/variations.ts';
import { addVariation, variationNameOf, type Variation } from '../plugin/variation.ts';

const files = import.meta.glob<Variation>('../plugin/variations/*.ts', { import: 'default' });

export async function loadVariations(trials: readonly PlannedTrial[]): Promise<void> {
  const needed: string[] = variationsIn(trials);
  const loading = Object.entries(files).map(async ([path, load]) => {
    const name = variationNameOf(path);
    if (!needed.includes(name)) return;
    const variation = await load();
    variation.forgetParticipant?.();
    addVariation(name, variation);
  });
  await Promise.all(loading);
}
