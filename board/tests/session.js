/** @file Starts a server and a browser, and does on the page what a player does. */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

/** Runs the program that ELBOWROOM names, or else the one that `cargo test` builds. */
export async function startServer(port = 0, ...files) {
  const program = process.env.ELBOWROOM ?? '../target/debug/elbowroom';
  const child = spawn(program, ['serve', '--no-open', '--port', port, ...files]);
  process.once('exit', () => child.kill());
  const [address] = await once(createInterface(child.stdout), 'line');
  const stop = () => child.kill() && once(child, 'exit');
  return { address, port: new URL(address).port, stop };
}

/** Runs the browser that CHROMIUM names, or else `chromium`. */
export function startBrowser() {
  const found = () => execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found() });
}

export class Player {
  /** Script errors, and whatever the Content-Security-Policy has blocked. */
  faults = [];

  static async open(context, address) {
    const player = new Player(await context.newPage());
    await player.page.goto(address);
    await player.page.locator('#board').waitFor();
    return player;
  }

  constructor(page) {
    this.page = page;
    page.on('pageerror', (error) => this.faults.push(error.stack));
    page.on('console', (message) => {
      if (/Content.Security|Trusted/.test(message.text())) this.faults.push(message.text());
    });
  }

  square(name, board = '#board') {
    return this.page.locator(`${board} [data-square=${name}]`);
  }

  async click(...squares) {
    for (const name of squares) await this.square(name).click();
  }

  async drag(from, to) {
    await this.square(from).dragTo(this.square(to), { steps: 2 });
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).last().click();
  }

  tab(name) {
    return this.page.getByRole('tab', { name }).click();
  }

  async paste(text) {
    await this.page.locator('#open').click();
    await this.page.locator('#open-text').fill(text);
    await this.page.locator('#open-form .primary').click();
  }

  async load(text) {
    await this.paste(text);
    await this.page.locator('#open-dialog').waitFor({ state: 'hidden' });
  }

  /** Waits until an element shows a text. */
  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  /** Waits until a square's label, such as "e4, white pawn", has these words. */
  finds(name, words) {
    return this.page.locator(`#board [data-square=${name}][aria-label*="${words}"]`).waitFor();
  }

  async shared(field) {
    await this.press('Share');
    await this.page.locator('#save-pgn:enabled').waitFor();
    const text = await this.page.locator(`#share-${field}`).inputValue();
    await this.press('Close');
    return text;
  }
}

/** Gives each test of a file a fresh visitor to one server, and fails it on any fault. */
export async function suite({ test, after }, ...files) {
  const [server, browser] = await Promise.all([startServer(0, ...files), startBrowser()]);
  after(() => Promise.all([browser.close(), server.stop()]));
  return (name, steps, options = {}) =>
    test(name, async (t) => {
      const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
      t.after(() => context.close());
      // A test that wants the engine switches it on, so that the others have the processor.
      await context.addInitScript(() => (localStorage['elbowroom.1'] ??= '{"engineOn":false}'));
      context.setDefaultTimeout(60_000);
      const player = await Player.open(context, server.address);
      await steps(player, t);
      assert.deepEqual(player.faults, []);
    });
}
