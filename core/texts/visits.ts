// The words of a study with visits. Only such a study's page gets them. The translations are
// model-written.
const en = {
  visit_due_title: 'Welcome back',
  visit_due_body: 'This is visit {number} of {total}. Press Continue when you are ready to begin.',
  visit_early_title: 'It is not time yet',
  visit_opens: 'Visit {number} of {total} opens on {time}. Please come back then.',
  visit_open: 'Visit {number} of {total} is open now.',
  visit_closes: 'You can start it until {time}.',
  visit_start: 'Start the next visit',
  visit_link: 'Keep this personal link. It brings you back on any device:',
  visit_late_title: 'This visit is no longer open',
  visit_late_body:
    'Visit {number} of {total} could be started until {time}. If you would still like to take part, please ask the researcher.',
  visits_done_title: 'You have done every visit',
  visits_done_body: 'There is nothing more to do. Thank you for taking part.',
};

export type VisitTexts = typeof en;

const de: VisitTexts = {
  visit_due_title: 'Willkommen zurück',
  visit_due_body:
    'Dies ist Termin {number} von {total}. Drücken Sie auf Weiter, wenn Sie bereit sind.',
  visit_early_title: 'Es ist noch zu früh',
  visit_opens: 'Termin {number} von {total} beginnt am {time}. Bitte kommen Sie dann wieder.',
  visit_open: 'Termin {number} von {total} ist jetzt möglich.',
  visit_closes: 'Sie können ihn bis {time} beginnen.',
  visit_start: 'Nächsten Termin beginnen',
  visit_link: 'Bewahren Sie diesen persönlichen Link auf. Er führt Sie auf jedem Gerät zurück:',
  visit_late_title: 'Dieser Termin ist verstrichen',
  visit_late_body:
    'Termin {number} von {total} konnte bis {time} begonnen werden. Wenn Sie noch teilnehmen möchten, wenden Sie sich bitte an die Studienleitung.',
  visits_done_title: 'Sie haben alle Termine abgeschlossen',
  visits_done_body: 'Es gibt nichts mehr zu tun. Vielen Dank für Ihre Teilnahme.',
};

const es: VisitTexts = {
  visit_due_title: 'Le damos de nuevo la bienvenida',
  visit_due_body: 'Esta es la sesión {number} de {total}. Pulse Continuar cuando quiera empezar.',
  visit_early_title: 'Todavía es pronto',
  visit_opens: 'La sesión {number} de {total} se abre el {time}. Vuelva entonces, por favor.',
  visit_open: 'La sesión {number} de {total} ya está abierta.',
  visit_closes: 'Puede empezarla hasta el {time}.',
  visit_start: 'Empezar la siguiente sesión',
  visit_link: 'Guarde este enlace personal. Le permite volver desde cualquier dispositivo:',
  visit_late_title: 'Esta sesión ya no está abierta',
  visit_late_body:
    'La sesión {number} de {total} se podía empezar hasta el {time}. Si aún desea participar, consulte al equipo de investigación.',
  visits_done_title: 'Ha completado todas las sesiones',
  visits_done_body: 'No queda nada por hacer. Gracias por participar.',
};

const fr: VisitTexts = {
  visit_due_title: 'Merci de revenir',
  visit_due_body: 'Voici la séance {number} sur {total}. Appuyez sur Continuer pour commencer.',
  visit_early_title: 'Il est encore trop tôt',
  visit_opens: 'La séance {number} sur {total} ouvre le {time}. Merci de revenir à ce moment-là.',
  visit_open: 'La séance {number} sur {total} est ouverte.',
  visit_closes: 'Vous pouvez la commencer jusqu’au {time}.',
  visit_start: 'Commencer la séance suivante',
  visit_link: 'Conservez ce lien personnel. Il permet de revenir sur tout appareil\u00a0:',
  visit_late_title: 'Cette séance n’est plus ouverte',
  visit_late_body:
    'La séance {number} sur {total} pouvait être commencée jusqu’au {time}. Si vous souhaitez encore participer, contactez l’équipe de recherche.',
  visits_done_title: 'Vous avez terminé toutes les séances',
  visits_done_body: 'Il n’y a plus rien à faire. Merci de votre participation.',
};

export const VISIT_TEXTS = { en, de, es, fr };
