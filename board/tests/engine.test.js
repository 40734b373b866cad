import assert from 'node:assert/strict';
import * as runner from 'node:test';
import { suite } from './session.js';

const test = await suite(runner, 'tests/games.pgn');

test('the engine shows its lines, an arrow and the threat', async (player) => {
  await player.load('r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b - - 0 1');
  await player.click('a8', 'a2');
  await player.page.keyboard.type('lx');
  await player.sees('#lines', 'Rb8#');
  await player.sees('#threat', 'Given a free move');
  await player.page.locator('.arrows .best').waitFor({ state: 'attached' });
});

test('a review marks the blunder, and it can be tried again', async (player) => {
  await player.load('[FEN "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b - - 0 1"]\n\n1... Ra2 2. Rb8# 1-0');
  await player.tab('Review');
  await player.press('Review the game');
  await player.sees('#verdicts', /Ra2\?\?.*mate/);
  await player.press('Try again');
  await player.click('a8', 'a3');
  await player.sees('#retry', 'Ra3 is no cure');
  await player.press('Once more');
  await player.click('h7', 'h6');
  await player.sees('#retry', '✓ h6');
  assert.doesNotMatch(await player.shared('pgn'), /Ra3/);
});

test('a game has hints and take-backs, and goes on after a reload', async (player) => {
  await player.load('k7/2K5/8/8/8/8/8/7R b - - 0 1');
  await player.tab('Play');
  await player.press('Start the game');
  await player.finds('a7', 'black king');
  await player.click('h1', 'h2');
  await player.page.reload();
  await player.sees('#moves', /Rh2.*Ka/);
  await player.press('Take back');
  await player.finds('h1', 'white rook');
  await player.press('Hint');
  await player.sees('#caption', 'the piece on h1');
  await player.click('h1', 'a1');
  await player.sees('#play-status', 'Checkmate. White wins.');
  assert.match(await player.shared('pgn'), /Ka7 2\. Ra1# 1-0/);
});

test('a hit of a search opens on the board', async (player) => {
  await player.tab('Find');
  await player.page.locator('#query').fill('absolute pin on a knight');
  await player.press('Search');
  await player.page.locator('#hits button').first().click();
  await player.sees('#caption', /pin/);
  await player.sees('#near-side', 'Morphy');
});
