// The official plugins that every task gets.
import audioButtonResponse from '@jspsych/plugin-audio-button-response';
import audioKeyboardResponse from '@jspsych/plugin-audio-keyboard-response';
import callFunction from '@jspsych/plugin-call-function';
import canvasButtonResponse from '@jspsych/plugin-canvas-button-response';
import canvasKeyboardResponse from '@jspsych/plugin-canvas-keyboard-response';
import categorizeHtml from '@jspsych/plugin-categorize-html';
import categorizeImage from '@jspsych/plugin-categorize-image';
import fullscreen from '@jspsych/plugin-fullscreen';
import htmlButtonResponse from '@jspsych/plugin-html-button-response';
import htmlKeyboardResponse from '@jspsych/plugin-html-keyboard-response';
import htmlSliderResponse from '@jspsych/plugin-html-slider-response';
import imageButtonResponse from '@jspsych/plugin-image-button-response';
import imageKeyboardResponse from '@jspsych/plugin-image-keyboard-response';
import imageSliderResponse from '@jspsych/plugin-image-slider-response';
import instructions from '@jspsych/plugin-instructions';
import stockPreload from '@jspsych/plugin-preload';
import surveyHtmlForm from '@jspsych/plugin-survey-html-form';
import surveyLikert from '@jspsych/plugin-survey-likert';
import surveyMultiChoice from '@jspsych/plugin-survey-multi-choice';
import surveyMultiSelect from '@jspsych/plugin-survey-multi-select';
import surveyText from '@jspsych/plugin-survey-text';

/** The page has fetched every file already, and the frame has no network to fetch them from. */
class Preloaded {
  static readonly info = stockPreload.info;

  trial(): Promise<object> {
    const failed = { failed_images: [], failed_audio: [], failed_video: [] };
    return Promise.resolve({ success: true, timeout: false, ...failed });
  }
}

export const PLUGINS = {
  audioButtonResponse,
  audioKeyboardResponse,
  callFunction,
  canvasButtonResponse,
  canvasKeyboardResponse,
  categorizeHtml,
  categorizeImage,
  fullscreen,
  htmlButtonResponse,
  htmlKeyboardResponse,
  htmlSliderResponse,
  imageButtonResponse,
  imageKeyboardResponse,
  imageSliderResponse,
  instructions,
  preload: Preloaded,
  surveyHtmlForm,
  surveyLikert,
  surveyMultiChoice,
  surveyMultiSelect,
  surveyText,
};

/** The names that their script tags give them, such as `jsPsychHtmlKeyboardResponse`. */
export const PLUGIN_GLOBALS = Object.fromEntries(
  Object.entries(PLUGINS).map(([name, plugin]) => [
    `jsPsych${name.charAt(0).toUpperCase()}${name.slice(1)}`,
    plugin,
  ]),
);
