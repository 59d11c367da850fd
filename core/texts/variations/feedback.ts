// The translations are model-written.
export const en = {
  feedback_button: 'Check my last move',
  feedback_no_move: 'Make a move first.',
};

export const de: typeof en = {
  feedback_button: 'Letzten Zug prüfen',
  feedback_no_move: 'Machen Sie zuerst einen Zug.',
};

export const es: typeof en = {
  feedback_button: 'Comprobar mi movimiento',
  feedback_no_move: 'Primero haga un movimiento.',
};

export const fr: typeof en = {
  feedback_button: 'Vérifier mon coup',
  feedback_no_move: 'Jouez d’abord un coup.',
};
