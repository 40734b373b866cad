/** @file The Weights tab: the board's model, and sliders for the six weights. */

import { byId, download, html, onFile, part } from '../dom.js';
import { ask, complain, loadModel } from '../server.js';
import { state, update, watch } from '../state.js';
import { capital, signed } from '../words.js';

/** @import { Setup, Weights } from '../wire.js' */

/** The sliders' range, in empty squares. It widens for a figure that is typed. */
const SLIDER_MAX = 4;
const TYPED_MAX = 100;

/** @param {Weights} weights */
const use = (weights) => update({ weights, model: { weights } });

/**
 * @param {Setup} setup
 * @param {number} index Of the category.
 */
function sliderRows(setup, index) {
  const { name, meaning } = setup.categories[index];
  const weights = () => state.weights ?? setup.guessed;
  const range = html('input', {
    type: 'range',
    id: `weight-${name}`,
    min: '0',
    max: `${SLIDER_MAX}`,
    step: '0.01',
  });
  const bounds = { min: `${-TYPED_MAX}`, max: `${TYPED_MAX}` };
  const typed = html('input', {
    type: 'number',
    ...bounds,
    step: 'any',
    required: true,
    ariaLabel: `${name}, typed`,
  });
  for (const input of [range, typed]) {
    input.oninput = () => {
      const { rangeOverflow, rangeUnderflow } = input.validity;
      const limit = `A weight is between −${TYPED_MAX} and ${TYPED_MAX}.`;
      if (rangeOverflow || rangeUnderflow) input.value = rangeOverflow ? input.max : input.min;
      part('weights-error').textContent = rangeOverflow || rangeUnderflow ? limit : '';
      if (input.validity.valid)
        use({ ...weights(), values: weights().values.with(index, input.valueAsNumber) });
    };
  }
  typed.onblur = () => (typed.value = weights().values[index].toFixed(2));
  watch(
    () => [state.weights],
    () => {
      const value = weights().values[index];
      if (document.activeElement !== range) {
        range.min = `${Math.min(0, value)}`;
        range.max = `${Math.max(SLIDER_MAX, value)}`;
      }
      range.value = `${value}`;
      if (document.activeElement !== typed) typed.value = value.toFixed(2);
    },
  );
  const label = html('label', { htmlFor: range.id }, html('b', {}, capital(name)), ` ${meaning}`);
  const known = [setup.guessed, setup.fitted].map(({ values }) =>
    html('td', {}, values[index].toFixed(2)),
  );
  return [
    html('tr', {}, html('th', { colSpan: 4 }, label)),
    html('tr', {}, html('td', {}, range), html('td', {}, typed), ...known),
  ];
}

/** @param {Setup} setup Gives the six weights of the board's model, if it is of that kind. */
function weightsOf({ guessed, fitted }) {
  const { model, file } = state;
  if ('name' in model) return { hand: guessed, six: fitted }[model.name];
  return 'file' in model ? file?.weights : model.weights;
}

/** @param {Setup} setup */
function renderChoice(setup) {
  const { model, file } = state;
  const select = byId('model', HTMLSelectElement);
  const option = (/** @type {string} */ value, text = value) => html('option', { value }, text);
  const own = [
    option(':weights', 'the six sliders'),
    ...(file ? [option(':file', file.name)] : []),
  ];
  if (document.activeElement !== select)
    select.replaceChildren(...setup.models.map((name) => option(name)), ...own);
  select.value = 'name' in model ? model.name : 'file' in model ? ':file' : ':weights';
  part('model-name').textContent = select.selectedOptions[0]?.textContent ?? '';
  const weights = weightsOf(setup);
  if (weights && weights !== state.weights) update({ weights: weights });
  part('sliders').classList.toggle('idle', !weights);
  part('sliders-note').hidden = Boolean(weights);
}

/** @param {File} chosen */
async function load(chosen) {
  const { id, weights } = await loadModel(chosen);
  update({ file: { id, name: chosen.name, weights }, model: { file: id } });
}

/** @param {Setup} setup */
export function startWeights(setup) {
  const select = byId('model', HTMLSelectElement);
  const sliders = () => state.weights ?? setup.guessed;
  const save = (/** @type {{ text: string }} */ { text }) => download('my-weights.json', text);
  part('slider-rows').replaceChildren(
    ...setup.categories.flatMap((_, index) => sliderRows(setup, index)),
  );
  select.onchange = () => {
    if (select.value === ':weights') use(sliders());
    else
      update({
        model: select.value === ':file' ? { file: state.file?.id ?? '' } : { name: select.value },
      });
  };
  part('use-guessed').onclick = () => use(setup.guessed);
  part('use-fitted').onclick = () => use(setup.fitted);
  part('save-model').onclick = () =>
    ask('save-model', sliders()).then(save, complain(part('weights-error')));
  part('play-weights').onclick = () => {
    byId('opponent', HTMLSelectElement).value = 'board';
    update({ tab: 'play' });
  };
  onFile('model-file', (file) => load(file).catch(complain(part('weights-error'))));
  watch(
    () => [state.model, state.file],
    () => renderChoice(setup),
  );
  watch(
    () => [state.standing, state.weights],
    () => {
      const { score, ratio } = state.standing ?? {};
      part('weighed').textContent =
        score === undefined ? '' : `Score ${signed(score)}, ratio ${ratio?.toFixed(3)}`;
      part('unit').textContent = sliders().unit.toFixed(1);
    },
  );
}
