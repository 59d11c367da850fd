// The translations are model-written.
export const en = {
  goal_request: 'Hold to see the goal',
  goal_coming: 'Keep holding…',
};

export const de: typeof en = {
  goal_request: 'Halten, um das Ziel zu sehen',
  goal_coming: 'Weiter halten …',
};

export const es: typeof en = {
  goal_request: 'Mantenga pulsado para ver el objetivo',
  goal_coming: 'Siga pulsando…',
};

export const fr: typeof en = {
  goal_request: 'Maintenez pour voir le but',
  goal_coming: 'Maintenez encore…',
};
