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
  await player.sees('#drill', '✗ Ra3 allows mate in 1');
  await player.press('Once more');
  await player.click('h7', 'h6');
  await player.sees('#drill', '✓ h6');
  await player.press('Done');
  assert.match(await player.shared('pgn'), /^(?!.*Ra3).*Ra2 \$4.*Rb8#\s1-0/s);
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
  await player.press('Play again');
  await player.finds('h1', 'white rook');
});

test('a game that is won stays won, under its names', async (player) => {
  await player.load('7r/8/8/8/8/8/2k5/K7 b - - 0 1');
  await player.tab('Play');
  await player.page.getByLabel('Black', { exact: true }).check();
  await player.press('Start the game');
  await player.click('h8', 'a8');
  await player.sees('#play-status', 'Black wins');
  await player.press('Stop and analyse');
  await player.page.getByLabel('White', { exact: true }).check();
  await player.press('Start the game');
  await player.finds('e2', 'white pawn');
  await player.press('Open');
  await player.sees('#earlier-games', /Level \d+ – You, 0-1/);
});

test('resigning, and a review during play, are asked and announced', async (player) => {
  await player.tab('Play');
  await player.press('Start the game');
  await player.click('e2', 'e4');
  await player.tab('Review');
  await player.press('Review the game');
  await player.sees('#confirm-text', 'ends your game');
  await player.press('Cancel');
  await player.tab('Play');
  await player.press('Resign');
  await player.press('Yes, resign');
  await player.sees('#play-status', 'You have resigned');
  await player.sees('#moves', '0-1');
});

test('a second review replaces the first, and its mark shows over the user’s', async (player) => {
  await player.load(
    '1. e4 e5 2. Nf3 Nc6 3. Nxe5! {Mine. Mistake: old. h3 was better.} (3. h3) Nxe5',
  );
  await player.tab('Review');
  await player.press('Review the game');
  await player.sees('#moves', 'Nxe5??');
  await player.press('Last position');
  await player.click('d2', 'd4');
  await player.press('Review the game');
  await player.page.locator('#graph .column').nth(6).waitFor({ state: 'attached' });
  const pgn = (await player.shared('pgn')).replaceAll('\n', ' ');
  assert.match(pgn, /Nxe5 \$4 \{Mine\. \(Marked ! before\.\) Blunder: [^}]*\} \( 3\. /);
  assert.deepEqual([pgn.split('was better').length, pgn.includes('3. h3')], [2, false]);
});

test('after a click on a button, the space bar plays the best move', async (player) => {
  await player.click('e2', 'e4', 'e7', 'e5');
  await player.page.keyboard.type('l');
  await player.press('Delete');
  await player.sees('#lines', '1…');
  await player.page.keyboard.press('Space');
  await player.sees('#moves', /^1e4\w/);
});

test('a hit of a search opens on the board', async (player) => {
  await player.tab('Find');
  await player.page.locator('#query').fill('absolute pin on a knight');
  await player.press('Search');
  await player.page.locator('#hits button').first().click();
  await player.sees('#caption', /pin/);
  await player.sees('#near-side', 'Morphy');
  await player.page.locator('#moves .move').first().hover();
  await player.page.mouse.move(0, 0);
  await player.sees('#caption', /pin/);
  assert.ok((await player.page.locator('#board .weak').count()) > 0);
});
