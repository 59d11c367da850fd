// The translations are model-written.
export const en = {
  demonstration: 'Demonstration',
  demonstration_ready: 'The puzzle will solve itself in the fewest moves. Just watch.',
  demonstration_watch: 'Watch how it is solved.',
  demonstration_over: 'That was a shortest solution.',
};

export const de: typeof en = {
  demonstration: 'Vorführung',
  demonstration_ready:
    'Die Aufgabe löst sich mit den wenigsten Zügen von selbst. Schauen Sie einfach zu.',
  demonstration_watch: 'Schauen Sie bei der Lösung zu.',
  demonstration_over: 'Das war eine kürzeste Lösung.',
};

export const es: typeof en = {
  demonstration: 'Demostración',
  demonstration_ready:
    'El problema se resolverá solo con el mínimo de movimientos. Solo tiene que mirar.',
  demonstration_watch: 'Observe cómo se resuelve.',
  demonstration_over: 'Esa fue una de las soluciones más cortas.',
};

export const fr: typeof en = {
  demonstration: 'Démonstration',
  demonstration_ready:
    'Le problème va se résoudre tout seul en un minimum de coups. Regardez simplement.',
  demonstration_watch: 'Regardez la solution.',
  demonstration_over: 'C’était une des solutions les plus courtes.',
};
