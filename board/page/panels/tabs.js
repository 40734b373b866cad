/** @file The tabs beside the board. */

import { part } from '../dom.js';
import { state, update, watch } from '../state.js';

/** As in layout.css: here the moves have a column, and no tab. */
const wide = matchMedia('(min-width: 1100px) and (min-height: 500px)');

export function startTabs() {
  const tabs = [...part('tabs').querySelectorAll('button')];
  const offered = () => tabs.filter((tab) => !(wide.matches && tab.value === 'moves'));
  const render = () => {
    const chosen = offered().find((tab) => tab.value === state.tab) ?? offered()[0];
    for (const tab of tabs) {
      Object.assign(tab, { ariaSelected: `${tab === chosen}`, tabIndex: tab === chosen ? 0 : -1 });
      part(`${tab.value}-panel`).classList.toggle('shown', tab === chosen && !state.drill);
    }
    part('tabs').hidden = state.drill !== null;
    part('drill-panel').classList.toggle('shown', state.drill !== null);
  };
  for (const tab of tabs) {
    tab.onclick = () => update({ tab: tab.value });
    tab.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      // After a click the arrows still step through the game.
      if (!step || tab.dataset.clicked) return;
      event.preventDefault();
      const next = offered().at((offered().indexOf(tab) + step) % offered().length);
      next?.focus();
      next?.click();
    };
    tab.onpointerdown = () => (tab.dataset.clicked = 'yes');
    tab.onblur = () => delete tab.dataset.clicked;
  }
  wide.onchange = render;
  watch(() => [state.tab, state.drill === null], render);
}
