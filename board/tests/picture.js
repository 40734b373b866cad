/** @file Draws the README's picture of the board. */

import { readFileSync } from 'node:fs';
import { Player, startBrowser, startServer } from './session.js';

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const context = await browser.newContext({ viewport: { width: 1320, height: 720 } });
context.setDefaultTimeout(120_000);
const player = await Player.open(context, server.address);
await player.load(readFileSync('tests/games.pgn', 'utf8'));
await player.tab('Review');
await player.press('Review the game');
await player.page.locator('#graph svg').waitFor();
await player.tab('Squares');
await player.page.locator('#moves > .move', { hasText: /^c6/ }).click();
await player.click('c4');
await player.page.locator('#deeper').waitFor();
await player.page.mouse.move(0, 0);
await player.page.screenshot({ path: '../docs/images/board.png' });
await Promise.all([browser.close(), server.stop()]);
