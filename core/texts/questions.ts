// The words that only some questions need. The translations are model-written.
export const en = {
  questions_block_title: 'A few questions',
  questions_trial_title: 'About that puzzle',
  answer_not_whole: 'Please type a whole number.',
  answer_several: 'Choose all that apply.',
  answer_too_few: 'Please choose at least {min}.',
  answer_too_many: 'Please choose no more than {max}.',
  screened_out_body:
    'This study is looking for a particular group of people, so it ends here for you. You have done nothing wrong, and we are grateful for your interest.',
};

export const de: typeof en = {
  questions_block_title: 'Einige Fragen',
  questions_trial_title: 'Zu dieser Aufgabe',
  answer_not_whole: 'Bitte geben Sie eine ganze Zahl ein.',
  answer_several: 'Wählen Sie alles Zutreffende.',
  answer_too_few: 'Bitte wählen Sie mindestens {min}.',
  answer_too_many: 'Bitte wählen Sie höchstens {max}.',
  screened_out_body:
    'Diese Studie sucht eine bestimmte Personengruppe und endet daher hier für Sie. Sie haben nichts falsch gemacht, und wir danken Ihnen für Ihr Interesse.',
};

export const es: typeof en = {
  questions_block_title: 'Unas preguntas',
  questions_trial_title: 'Sobre este problema',
  answer_not_whole: 'Escriba un número entero.',
  answer_several: 'Elija todas las que correspondan.',
  answer_too_few: 'Elija al menos {min}.',
  answer_too_many: 'Elija como máximo {max}.',
  screened_out_body:
    'Este estudio busca a un grupo concreto de personas, así que termina aquí para usted. No ha hecho nada mal, y le agradecemos su interés.',
};

export const fr: typeof en = {
  questions_block_title: 'Quelques questions',
  questions_trial_title: 'À propos de ce problème',
  answer_not_whole: 'Veuillez saisir un nombre entier.',
  answer_several: 'Choisissez toutes les réponses qui conviennent.',
  answer_too_few: 'Veuillez en choisir au moins {min}.',
  answer_too_many: 'Veuillez en choisir au plus {max}.',
  screened_out_body:
    'Cette étude s’adresse à un groupe précis de personnes et s’arrête donc ici pour vous. Vous n’avez commis aucune erreur, et nous vous remercions de votre intérêt.',
};
