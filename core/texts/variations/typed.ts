// The translations are model-written.
export const en = {
  typed_label: 'Your move',
  typed_help: 'Type where from and where to, such as {example}. Then press Enter.',
  typed_delete: 'Delete',
  typed_enter: 'Enter',
};

export const de: typeof en = {
  typed_label: 'Ihr Zug',
  typed_help: 'Tippen Sie ein, woher und wohin, etwa {example}. Drücken Sie dann Enter.',
  typed_delete: 'Löschen',
  typed_enter: 'Enter',
};

export const es: typeof en = {
  typed_label: 'Su movimiento',
  typed_help: 'Escriba el origen y el destino, por ejemplo {example}. Luego pulse Intro.',
  typed_delete: 'Borrar',
  typed_enter: 'Intro',
};

export const fr: typeof en = {
  typed_label: 'Votre coup',
  typed_help: 'Tapez le départ et l’arrivée, par exemple {example}, puis appuyez sur Entrée.',
  typed_delete: 'Effacer',
  typed_enter: 'Entrée',
};
