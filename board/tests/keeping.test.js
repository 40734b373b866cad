import assert from 'node:assert/strict';
import * as runner from 'node:test';
import { Player, startServer, suite } from './session.js';

const test = await suite(runner);

test('a bad FEN or PGN is named in place, and the board stays', async (player) => {
  await player.click('d2', 'd4');
  for (const [text, cause] of [
    ['8/8/8/8/8/8/8/K7 w - - 0 1', 'king'],
    ['1. e4 e5 2. Ke3', 'Ke3'],
  ]) {
    await player.paste(text);
    await player.sees('#open-error', cause);
    await player.press('Cancel');
    await player.finds('d4', 'white pawn');
  }
});

test('tags and comments stay text', async (player) => {
  await player.load('[White "<b>Ann</b>"]\n\n1. e4 {<img src=x> [%cal Ge2e4]} *');
  await player.sees('#near-side', '<b>Ann</b>');
  assert.equal(await player.page.locator('#moves .comment').textContent(), '<img src=x>');
});

test('the editor sets up a position, and refuses an illegal one', async (player) => {
  await player.press('Edit');
  await player.press('Clear');
  for (const [piece, square] of [
    ['white king', 'a1'],
    ['black king', 'h8'],
  ]) {
    await player.press('Use this position');
    await player.sees('#editor-error', /\w/);
    await player.press(piece);
    await player.square(square, '#editor-board').click();
  }
  await player.press('Use this position');
  await player.sees('#caption', 'Draw by insufficient material');
  assert.equal(await player.shared('fen'), '7k/8/8/8/8/8/8/K7 w - - 0 1');
});

test('a link restores a position, and each tab keeps its own over a reload', async (player) => {
  await player.click('e2', 'e4');
  const other = await Player.open(player.page.context(), await player.shared('link'));
  await other.finds('e4', 'white pawn');
  await other.click('c7', 'c5');
  await player.click('e7', 'e6');
  await Promise.all([other.page.reload(), player.page.reload()]);
  await other.finds('c5', 'black pawn');
  await player.finds('e6', 'black pawn');
});

test('a stopped server is named, and the game and its model outlast it', async ({ page }, t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const player = await Player.open(page.context(), server.address);
  await player.tab('Weights');
  await player.page.locator('#model-file').setInputFiles('../models/hand.json');
  await player.click('g1');
  await player.finds('f3', '15');
  await server.stop();
  await player.click('f3');
  await player.sees('#offline', 'does not answer');
  await player.finds('f3', 'white knight');
  server = await startServer(server.port);
  await player.page.locator('#offline').waitFor({ state: 'hidden' });
  await player.click('g8');
  await player.finds('h6', '15');
});
