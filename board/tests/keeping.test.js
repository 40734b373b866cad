import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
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

test('a review goes on when the server comes back', async ({ page }, t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const player = await Player.open(page.context(), server.address);
  await player.load('1. f3 e5 2. g4 Qh4#');
  await player.tab('Review');
  await server.stop();
  await player.press('Review the game');
  await player.sees('#offline', 'does not answer');
  server = await startServer(server.port);
  await player.sees('#verdicts', 'g4??');
  assert.equal(await player.page.locator('#review-error').textContent(), '');
});

test('every game that leaves the board is kept, and undo and redo go any way back', async (player) => {
  await player.load('[White "Ann"]\n[Black "Bo"]\n\n1. e4 {mine} *');
  await player.load('1. d4');
  await player.press('New');
  await player.press('Undo');
  await player.press('Undo');
  await player.sees('#moves', 'mine');
  await player.press('Redo');
  await player.sees('#moves', 'd4');
  await player.press('Open');
  await player.sees('#earlier-games', 'Ann – Bo');
  await player.page.reload();
  await player.press('Open');
  await player.page.locator('#earlier-games .row', { hasText: 'Ann – Bo' }).click();
  await player.sees('#moves', 'mine');
});

test('the result follows the main line', async (player) => {
  await player.load('1. f3 e5 2. g4 (2. e4) Qh4# 0-1');
  await player.press('Last position');
  await player.press('Delete');
  assert.match(await player.shared('pgn'), /Result "\*".*\) \*/s);
  await player.load('1. e4 (1. d4) e5 1-0');
  for (const [move, result] of [
    ['d4', '*'],
    ['e4', '1-0'],
  ]) {
    await player.page.locator('#moves .move', { hasText: move }).click();
    await player.press('Promote');
    assert.ok((await player.shared('pgn')).includes(`[Result "${result}"]`));
  }
});

test('the editor keeps the rules of a position, and refuses castling with no king at home', async (player) => {
  const fen = () => player.page.locator('#editor-fen').inputValue();
  await player.load('1r2k1r1/8/8/3pP3/8/8/7P/RR3K1R w KBkq d6 0 12');
  await player.press('Edit');
  await player.square('h2', '#editor-board').click();
  assert.equal(await fen(), '1r2k1r1/8/8/3pP3/8/8/8/RR3K1R w KBkq d6 0 12');
  await player.page.locator('#editor-fen').fill('4k3/8/8/8/8/8/8/R5K1 w - - 0 1');
  await player.page.getByLabel('White O-O-O').click();
  await player.sees('#editor-error', 'first squares');
  assert.equal(await fen(), '4k3/8/8/8/8/8/8/R5K1 w - - 0 1');
});

test('a link has no secret, and can be pasted', async (player) => {
  await player.click('e2', 'e4');
  const link = await player.shared('link');
  assert.equal(new URL(link).pathname, '/');
  await player.press('New');
  await player.load(link);
  await player.finds('e4', 'white pawn');
});

test('what the first release saved opens whole', async (player) => {
  const saved = readFileSync('tests/saved-state.json', 'utf8');
  await player.page.evaluate((text) => sessionStorage.setItem('elbowroom.1', text), saved);
  await player.page.reload();
  await player.sees('#verdicts', 'g4??');
  assert.match(await player.shared('pgn'), /2\. g4\s\$4 \{My note\. Blunder.*Qh4#\s0-1/s);
});
