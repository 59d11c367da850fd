// The words around a researcher's own task. The translations are model-written.
export const en = {
  task_title: 'Task',
  task_restart_title: 'This task starts again',
  task_restart_body: 'It was interrupted, so it starts from its beginning.',
  task_skip: 'It does not work: skip it',
  task_failed_title: 'This task had to stop',
  task_failed_body: 'This is not your fault. Your answers are kept, and the study goes on.',
};

export const de: typeof en = {
  task_title: 'Aufgabe',
  task_restart_title: 'Diese Aufgabe beginnt neu',
  task_restart_body: 'Sie wurde unterbrochen und beginnt deshalb von vorn.',
  task_skip: 'Sie funktioniert nicht: überspringen',
  task_failed_title: 'Diese Aufgabe musste abgebrochen werden',
  task_failed_body:
    'Das liegt nicht an Ihnen. Ihre Antworten bleiben erhalten, und die Studie geht weiter.',
};

export const es: typeof en = {
  task_title: 'Tarea',
  task_restart_title: 'Esta tarea empieza de nuevo',
  task_restart_body: 'Se interrumpió, así que empieza desde el principio.',
  task_skip: 'No funciona: omitirla',
  task_failed_title: 'Esta tarea tuvo que detenerse',
  task_failed_body: 'No es culpa suya. Sus respuestas se conservan y el estudio continúa.',
};

export const fr: typeof en = {
  task_title: 'Tâche',
  task_restart_title: 'Cette tâche recommence',
  task_restart_body: 'Elle a été interrompue et reprend donc depuis le début.',
  task_skip: 'Elle ne fonctionne pas : la passer',
  task_failed_title: 'Cette tâche a dû s’arrêter',
  task_failed_body: 'Vous n’y êtes pour rien. Vos réponses sont conservées et l’étude continue.',
};
