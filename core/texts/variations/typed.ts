// The translations are model-written.
export const en = {
  typed_instructions: 'Where a text box is shown, type each move: where from, where to, and Enter.',
  typed_label: 'Your move',
  typed_help: 'Type where from and where to, such as {example}. Then press Enter.',
  typed_delete: 'Delete',
  typed_enter: 'Enter',
};

export const de: typeof en = {
  typed_instructions:
    'Wo ein Textfeld erscheint, tippen Sie jeden Zug ein: woher, wohin und Enter.',
  typed_label: 'Ihr Zug',
  typed_help: 'Tippen Sie ein, woher und wohin, etwa {example}. Drücken Sie dann Enter.',
  typed_delete: 'Löschen',
  typed_enter: 'Enter',
};

export const es: typeof en = {
  typed_instructions:
    'Si aparece un cuadro de texto, escriba cada movimiento: origen, destino e Intro.',
  typed_label: 'Su movimiento',
  typed_help: 'Escriba el origen y el destino, por ejemplo {example}. Luego pulse Intro.',
  typed_delete: 'Borrar',
  typed_enter: 'Intro',
};

export const fr: typeof en = {
  typed_instructions:
    'Si un champ de texte s’affiche, tapez chaque coup : départ, arrivée, puis Entrée.',
  typed_label: 'Votre coup',
  typed_help: 'Tapez le départ et l’arrivée, par exemple {example}, puis appuyez sur Entrée.',
  typed_delete: 'Effacer',
  typed_enter: 'Entrée',
};
