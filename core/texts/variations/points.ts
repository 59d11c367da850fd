// The translations are model-written.
export const en = {
  points: 'Points',
  points_earned: 'Points earned: {points}. In all: {total}.',
  points_practice: 'Points earned: {points}. Practice points do not count.',
};

export const de: typeof en = {
  points: 'Punkte',
  points_earned: 'Erhaltene Punkte: {points}. Insgesamt: {total}.',
  points_practice: 'Erhaltene Punkte: {points}. Übungspunkte zählen nicht.',
};

export const es: typeof en = {
  points: 'Puntos',
  points_earned: 'Puntos obtenidos: {points}. En total: {total}.',
  points_practice: 'Puntos obtenidos: {points}. Los puntos de práctica no cuentan.',
};

export const fr: typeof en = {
  points: 'Points',
  points_earned: 'Points gagnés : {points}. Au total : {total}.',
  points_practice: 'Points gagnés : {points}. Les points d’entraînement ne comptent pas.',
};
