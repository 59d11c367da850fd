// The translations are model-written.
export const en = {
  refused_lockout: 'Not yet. There is a short wait after each move.',
  lockout_over: 'You can move again.',
};

export const de: typeof en = {
  refused_lockout: 'Noch nicht. Nach jedem Zug gibt es eine kurze Wartezeit.',
  lockout_over: 'Sie können wieder ziehen.',
};

export const es: typeof en = {
  refused_lockout: 'Todavía no. Hay una breve espera tras cada movimiento.',
  lockout_over: 'Ya puede volver a mover.',
};

export const fr: typeof en = {
  refused_lockout: 'Pas encore. Une courte attente suit chaque coup.',
  lockout_over: 'Vous pouvez rejouer.',
};
