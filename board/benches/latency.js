/**
 * @file Times the board, from a pick or a slider's move until the frame that shows its result has
 * been painted, with the engine off and while it searches. Run it on an idle machine.
 */

import { Player, startBrowser, startServer } from '../tests/session.js';

const FEN = 'r1bq1rk1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1 b - - 0 7';
const TRIALS = 40;

/** Runs in the page. The clock stops once the mark on a square has changed and is painted. */
async function trial({ action, round }) {
  const square = (name) => document.querySelector(`#board [data-square=${name}]`);
  const watched = square('d5');
  const changed = new Promise((resolve) => {
    new MutationObserver(resolve).observe(watched, { attributeFilter: ['aria-label'] });
  });
  await new Promise((resolve) => setTimeout(resolve, 30 + ((7 * round) % 17)));
  const start = performance.now();
  if (action === 'pick') {
    square(round % 2 ? 'c3' : 'g5').click();
  } else {
    const slider = document.querySelector('#weight-empty');
    slider.value = 2 + (round % 2);
    slider.dispatchEvent(new Event('input'));
  }
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const player = await Player.open(await browser.newContext(), server.address);
await player.load(FEN);
for (const searching of [false, true]) {
  for (const action of ['pick', 'slider']) {
    await player.page.locator('#engine-on').uncheck();
    await player.tab('Weights');
    await player.page.locator('#model').selectOption('reach');
    if (action === 'pick') await player.tab('Squares');
    await player.click('h5', 'c3');
    await player.page.locator('#engine-on').setChecked(searching);
    const times = [];
    for (let round = 0; round < TRIALS; round++) {
      times.push(await player.page.evaluate(trial, { action, round }));
    }
    times.sort((a, b) => a - b);
    const [median, high, most] = [0.5, 0.95, 1].map((share) =>
      times[share * TRIALS - 1].toFixed(0),
    );
    const engine = searching ? 'during a search' : 'engine off';
    console.log(`${action}, ${engine}: median ${median} ms, 95% within ${high}, longest ${most}`);
  }
}
await Promise.all([browser.close(), server.stop()]);
