import assert from 'node:assert/strict';
import * as runner from 'node:test';
import { phone, suite } from './session.js';

const test = await suite(runner);

test('moves are clicked, dragged and typed, and only legal ones', async (player) => {
  const { keyboard } = player.page;
  await player.click('e2', 'e5', 'e2', 'e4');
  await player.drag('e7', 'e5');
  await player.drag('g1', 'g3');
  await keyboard.press('m');
  await keyboard.type('nf3\nNf3\n');
  await player.sees('#typed-error', 'not a legal move');
  await keyboard.press('Escape');
  await keyboard.press('ArrowLeft');
  await player.click('f1', 'c4');
  assert.match(await player.shared('pgn'), /1\. e4 e5 2\. Nf3 \( 2\. Bc4 \) \*/);
  await player.press('Promote');
  assert.match(await player.shared('pgn'), /2\. Bc4 \( 2\. Nf3 \)/);
  await player.press('Delete');
  await player.finds('f1', 'white bishop');
  await player.press('Undo');
  await player.finds('c4', 'white bishop');
});

test('the keyboard alone moves a piece, on a flipped board too', async (player) => {
  await player.page.keyboard.press('f');
  await player.square('e4').focus();
  for (const key of ['ArrowUp', 'ArrowUp', 'Enter', 'ArrowDown', 'Enter']) {
    await player.page.keyboard.press(key);
  }
  await player.finds('e3', 'white pawn');
});

test('a picked piece shows its squares, and a move what it gains', async (player) => {
  await player.click('g1');
  await player.finds('e2', 'guards');
  assert.equal(await player.page.locator('#board .earned').count(), 4);
  await player.page.locator('#show-later').check();
  await player.finds('e5', 'in 2');
  await player.sees('#piece', /White knight on g1.*own score falls by \d+/);
  await player.page.locator('#candidate-moves button', { hasText: 'Nf3' }).hover();
  await player.finds('d4', 'gains');
  await player.finds('h3', 'loses');
  await player.sees('#caption', 'Nf3 nets');
});

test(
  'a finger castles and underpromotes, and nothing is wider than a phone',
  async (player) => {
    await player.load('4k3/1P6/8/8/8/8/p7/4K2R w K - 0 1');
    await player.click('e1', 'g1', 'e8', 'e7', 'b7', 'b8');
    await player.touch(
      player.page.locator('#promotion').getByRole('button', { name: 'white knight' }),
    );
    await player.finds('b8', 'white knight');
    await player.finds('f1', 'white rook');
    for (const tab of ['Squares', 'Moves', 'Review', 'Coach', 'Play', 'Weights', 'Find']) {
      await player.tab(tab);
      assert.equal(await player.page.evaluate(() => document.body.scrollWidth), 375, tab);
    }
  },
  phone(),
);

test('a slider changes the squares, and the model is saved and loaded', async (player) => {
  await player.tab('Weights');
  await player.click('g1');
  await player.page.locator('#weight-empty').fill('3');
  await player.finds('f3', '45');
  const file = await player.saves('Save the sliders');
  await player.press('Guessed');
  await player.finds('f3', '15');
  await player.page.locator('#model-file').setInputFiles(file);
  await player.finds('f3', '45');
  await player.press('Guessed');
  await player.page.locator('#model').selectOption(':file');
  const typed = player.page.getByLabel('empty, typed');
  assert.equal(await typed.inputValue(), '3.00');
  await typed.fill('250');
  await player.finds('f3', '1500');
  assert.deepEqual(
    [await typed.inputValue(), await player.page.locator('#weight-empty').inputValue()],
    ['100', '100'],
  );
  await player.page.locator('#model-file').setInputFiles('package.json');
  await player.sees('#weights-error', 'not a usable model');
});

test('a typed move that fits several asks which, and the arrows choose a promotion', async (player) => {
  const { keyboard } = player.page;
  await player.load('4k3/P7/8/8/8/5N2/8/1N2K3 w - - 0 1');
  await keyboard.type('mNd2\n');
  await player.sees('#typed-error', /Which one\? N.d2N.d2/);
  await keyboard.type('a8\n');
  await player.sees('#typed-error', 'a8=R');
  await player.click('a7', 'a8');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await keyboard.press(key);
  await player.finds('a8', 'white rook');
});

test('a move is said to lose only if it does', async (player) => {
  await player.click('d2', 'd4', 'd7', 'd5');
  await player.sees('#candidate-moves', /Bh6loses to/);
  assert.doesNotMatch(await player.page.locator('#candidate-moves').textContent(), /c4loses/);
});

for (const size of [
  [375, 600],
  [390, 844],
  [667, 375],
  [568, 320],
  [1280, 800],
]) {
  test(
    `at ${size.join(' × ')} the board, its buttons and an error are in view together`,
    async (player) => {
      await player.load('1. e4 (1. d4 Sf6) e5');
      await player.sees('#notice', 'Sf6');
      await player.seesTogether('#board', '#forward', '#undo');
      await player.press('Dismiss');
      await player.page.keyboard.type('mKh5\n');
      await player.sees('#typed-error', 'not a legal move');
      await player.seesTogether('#board', '#back', '#forward', '#caption', '#typed-error');
    },
    phone(...size),
  );
}
