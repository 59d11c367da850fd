// The translations are model-written.
export const en = {
  hint_button: 'Hint ({left} left)',
  hint_cost: 'Points: −{points}',
  hint_move: 'Hint: move from {from} to {to}.',
  hint_none_left: 'No hints are left.',
};

export const de: typeof en = {
  hint_button: 'Tipp (noch {left})',
  hint_cost: 'Punkte: −{points}',
  hint_move: 'Tipp: Ziehen Sie von {from} nach {to}.',
  hint_none_left: 'Sie haben keine Tipps mehr.',
};

export const es: typeof en = {
  hint_button: 'Pista (quedan: {left})',
  hint_cost: 'Puntos: −{points}',
  hint_move: 'Pista: mueva de {from} a {to}.',
  hint_none_left: 'No quedan pistas.',
};

export const fr: typeof en = {
  hint_button: 'Indice (encore {left})',
  hint_cost: 'Points : −{points}',
  hint_move: 'Indice : jouez de {from} vers {to}.',
  hint_none_left: 'Il ne reste plus d’indice.',
};
