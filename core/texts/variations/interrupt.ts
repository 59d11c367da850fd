// The translations are model-written.
export const en = {
  interruption_blank: 'The puzzle will be back in a moment.',
  interruption_question: 'Is this sum right?',
  interruption_no: 'Wrong',
  interruption_yes: 'Right',
};

export const de: typeof en = {
  interruption_blank: 'Die Aufgabe ist gleich wieder da.',
  interruption_question: 'Stimmt diese Rechnung?',
  interruption_no: 'Falsch',
  interruption_yes: 'Richtig',
};

export const es: typeof en = {
  interruption_blank: 'El problema volverá en un momento.',
  interruption_question: '¿Es correcta esta suma?',
  interruption_no: 'Incorrecta',
  interruption_yes: 'Correcta',
};

export const fr: typeof en = {
  interruption_blank: 'Le problème revient dans un instant.',
  interruption_question: 'Cette addition est-elle juste ?',
  interruption_no: 'Fausse',
  interruption_yes: 'Juste',
};
