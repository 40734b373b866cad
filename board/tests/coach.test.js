import assert from 'node:assert/strict';
import * as runner from 'node:test';
import { phone, suite } from './session.js';

const test = await suite(runner);

/** Ann passes over a free queen in each game. */
const DOWNLOAD = ['a3', 'a4', 'b3', 'b4', 'h3']
  .map((wait, day) => {
    const tags = `[White "Bo${day}"]\n[Black "ann"]\n[UTCDate "2024.01.0${day + 1}"]`;
    return `${tags}\n\n1. e4 e5 2. Qh5 Nf6 3. ${wait} d6 1-0\n\n`;
  })
  .join('');

async function fromFileToDrill(player) {
  await player.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'lichess.pgn'));
    document.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, DOWNLOAD);
  await player.touch(player.page.locator('#open-names button', { hasText: 'ann' }));
  await player.touch(player.page.locator('.habit summary', { hasText: 'Missing free material' }));
  await player.sees('.habit .example', 'win the queen on h5');
  await player.press('Drill it');
  await player.sees('#drill', 'Find a better move for Black than d6');

  await player.click('a7', 'a6');
  await player.sees('#drill', '✗ a6');
  assert.doesNotMatch(await player.page.locator('#drill-panel').textContent(), /Nxh5|queen on h5/);
  await player.seesTogether('#board', '#back', '#drill', '#drill-again');
  await player.press('Once more');
  // The one that was missed comes back as a sixth.
  for (const toGo of [5, 5, 4, 3, 2, 1]) {
    await player.sees('#caption', `To go: ${toGo}`);
    await player.click('f6', 'h5');
    await player.sees('#drill', '✓ Nxh5 is the best move');
    await player.press(toGo > 1 ? 'Next puzzle' : 'Finish');
  }
  await player.sees('#notice', 'you solved 5 puzzles');
  await player.page.reload();
  await player.sees('#coach-report', 'What ann keeps getting wrong');
}

test('a downloaded file leads to a solved drill', fromFileToDrill);
test('and so it does on a phone', fromFileToDrill, phone());
