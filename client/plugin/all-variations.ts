// Importing this file loads every variation at once.
import { addVariation, variationNameOf, type Variation } from './variation.ts';

const files = import.meta.glob<Variation>('./variations/*.ts', { eager: true, import: 'default' });

for (const [path, variation] of Object.entries(files)) {
  addVariation(variationNameOf(path), variation);
}
