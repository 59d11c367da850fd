// A short colour Stroop. Apart from the first line and the last, it is ordinary jsPsych.
export default function ({ jsPsych }) {
  const INKS = { red: '#c62828', green: '#1b7a3d', blue: '#1f4fd8' };
  const colours = Object.keys(INKS);

  // Six congruent and six incongruent stimuli.
  const stimuli = colours.flatMap((ink) => [ink, ...colours].map((word) => ({ word, ink })));

  const fixation = {
    type: jsPsychHtmlKeyboardResponse,
    stimulus: '<p style="font-size: 3rem">+</p>',
    // As high as the word's prompt, so that the word appears where the cross was.
    prompt: '&nbsp;',
    choices: 'NO_KEYS',
    trial_duration: 400,
    record_data: false,
  };

  const trial = {
    // Buttons suit a phone. With a keyboard, R, G and B answer.
    ...(matchMedia('(any-pointer: fine)').matches
      ? { type: jsPsychHtmlKeyboardResponse, choices: ['r', 'g', 'b'], prompt: 'R, G or B' }
      : { type: jsPsychHtmlButtonResponse, choices: colours }),
    stimulus() {
      const word = jsPsych.evaluateTimelineVariable('word');
      const ink = INKS[jsPsych.evaluateTimelineVariable('ink')];
      return `<p style="font-size: 3rem; font-weight: 700; color: ${ink}">${word.toUpperCase()}</p>`;
    },
    data: { word: jsPsych.timelineVariable('word'), ink: jsPsych.timelineVariable('ink') },
    on_finish(data) {
      data.response = colours.find(
        (colour, button) => data.response === button || data.response === colour[0],
      );
      data.congruent = data.word === data.ink;
      data.correct = data.response === data.ink;
    },
  };

  return [{ timeline: [fixation, trial], timeline_variables: stimuli, randomize_order: true }];
}
