// The translations are model-written.
export const en = {
  sound_title: 'Sound check',
  sound_body:
    'This part needs sound. Turn the volume up and silent mode off, then count the beeps.',
  sound_play: 'Play the beeps',
  sound_question: 'How many beeps did you hear?',
  sound_wrong: 'That was not the number. Please check the volume, and listen again.',
  sound_skip: 'Go on without sound',
  sound_start: 'Start the puzzle',
  sound_off: 'The sound is off. Tap the screen or press a key.',
  tones_title: 'Listen while you solve',
  tones_instructions:
    'You will hear low and high tones. At each high tone, press the space bar or the “High tone” button as fast as you can. Ignore the low tones.',
  tones_play_low: 'Hear the low tone',
  tones_play_high: 'Hear the high tone',
  tones_button: 'High tone',
  tones_key: 'Space',
  metronome_title: 'Speak while you solve',
  metronome_instructions: 'Say “the” aloud on every beat.',
};

export const de: typeof en = {
  sound_title: 'Tontest',
  sound_body:
    'Für diesen Teil brauchen Sie Ton. Stellen Sie lauter, schalten Sie den Stummmodus aus und zählen Sie dann die Pieptöne.',
  sound_play: 'Pieptöne abspielen',
  sound_question: 'Wie viele Pieptöne haben Sie gehört?',
  sound_wrong: 'Die Zahl stimmt nicht. Bitte prüfen Sie die Lautstärke und hören Sie noch einmal.',
  sound_skip: 'Ohne Ton fortfahren',
  sound_start: 'Aufgabe starten',
  sound_off: 'Der Ton ist aus. Tippen Sie auf den Bildschirm oder drücken Sie eine Taste.',
  tones_title: 'Hören Sie beim Lösen hin',
  tones_instructions:
    'Sie hören tiefe und hohe Töne. Drücken Sie bei jedem hohen Ton so schnell wie möglich die Leertaste oder die Schaltfläche „Hoher Ton“. Beachten Sie die tiefen Töne nicht.',
  tones_play_low: 'Tiefen Ton anhören',
  tones_play_high: 'Hohen Ton anhören',
  tones_button: 'Hoher Ton',
  tones_key: 'Leertaste',
  metronome_title: 'Sprechen Sie beim Lösen',
  metronome_instructions: 'Sagen Sie bei jedem Schlag laut „das“.',
};

export const es: typeof en = {
  sound_title: 'Prueba de sonido',
  sound_body:
    'Esta parte necesita sonido. Suba el volumen, desactive el modo silencio y cuente los pitidos.',
  sound_play: 'Reproducir los pitidos',
  sound_question: '¿Cuántos pitidos ha oído?',
  sound_wrong: 'Ese no era el número. Compruebe el volumen y escuche de nuevo.',
  sound_skip: 'Continuar sin sonido',
  sound_start: 'Empezar el problema',
  sound_off: 'El sonido está apagado. Toque la pantalla o pulse una tecla.',
  tones_title: 'Escuche mientras resuelve',
  tones_instructions:
    'Oirá tonos graves y agudos. Con cada tono agudo, pulse lo antes posible la barra espaciadora o el botón «Tono agudo». Ignore los tonos graves.',
  tones_play_low: 'Oír el tono grave',
  tones_play_high: 'Oír el tono agudo',
  tones_button: 'Tono agudo',
  tones_key: 'Espacio',
  metronome_title: 'Hable mientras resuelve',
  metronome_instructions: 'Diga «la» en voz alta con cada pulso.',
};

export const fr: typeof en = {
  sound_title: 'Test du son',
  sound_body:
    'Cette partie demande du son. Montez le volume, désactivez le mode silencieux, puis comptez les bips.',
  sound_play: 'Écouter les bips',
  sound_question: 'Combien de bips avez-vous entendus ?',
  sound_wrong: 'Ce n’était pas le bon nombre. Vérifiez le volume, puis écoutez de nouveau.',
  sound_skip: 'Continuer sans le son',
  sound_start: 'Commencer le problème',
  sound_off: 'Le son est coupé. Touchez l’écran ou appuyez sur une touche.',
  tones_title: 'Écoutez en jouant',
  tones_instructions:
    'Vous entendrez des sons graves et aigus. À chaque son aigu, appuyez au plus vite sur la barre d’espace ou sur le bouton « Son aigu ». Ignorez les sons graves.',
  tones_play_low: 'Écouter le son grave',
  tones_play_high: 'Écouter le son aigu',
  tones_button: 'Son aigu',
  tones_key: 'Espace',
  metronome_title: 'Parlez en jouant',
  metronome_instructions: 'Dites « le » à voix haute à chaque battement.',
};
