/** @file Starts a server and a browser, and does on the page what a player does. */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import playwright from 'playwright-core';

export const IS_FIREFOX = process.env.BROWSER_KIND === 'firefox';

/** Playwright cannot give the stock Firefox a touch screen, so there a phone has a mouse. */
export const phone = (width = 375, height = 600) => ({
  viewport: { width, height },
  ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }),
});

const cache = mkdtempSync(join(tmpdir(), 'elbowroom-'));
process.once('exit', () => rmSync(cache, { recursive: true }));

/** Runs the program that ELBOWROOM names, or else the one that `cargo test` builds. */
export async function startServer(port = 0, ...files) {
  const program = process.env.ELBOWROOM ?? '../target/debug/elbowroom';
  const child = spawn(program, ['serve', '--no-open', '--port', port, ...files], {
    env: { ...process.env, XDG_CACHE_HOME: cache },
  });
  process.once('exit', () => child.kill());
  const [address] = await once(createInterface(child.stdout), 'line');
  const stop = () => child.kill() && once(child, 'exit');
  return { address, port: new URL(address).port, stop };
}

/** Runs Chromium or, if BROWSER_KIND says so, Firefox. CHROMIUM and FIREFOX can name the programs. */
export function startBrowser() {
  const found = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();
  const { CHROMIUM, FIREFOX } = process.env;
  return IS_FIREFOX
    ? playwright._bidiFirefox.launch({ executablePath: FIREFOX ?? found('firefox-esr') })
    : playwright.chromium.launch({ executablePath: CHROMIUM ?? found('chromium') });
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
    for (const name of squares) await this.touch(this.square(name));
  }

  /** Taps where there is a touch screen, and clicks elsewhere. */
  async touch(locator) {
    this.hasTouch ??= await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    return this.hasTouch ? locator.tap() : locator.click();
  }

  /** Fails unless each element is wholly on the screen, with nothing over its middle. */
  async seesTogether(...selectors) {
    const isHidden = (selector) => {
      const element = document.querySelector(selector);
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return (
        left < 0 ||
        top < 0 ||
        right > innerWidth + 1 ||
        bottom > innerHeight + 1 ||
        !element.contains(over)
      );
    };
    for (const selector of selectors)
      assert.ok(!(await this.page.evaluate(isHidden, selector)), selector);
  }

  async drag(from, to) {
    await this.square(from).dragTo(this.square(to), { steps: 2 });
  }

  press(name) {
    return this.touch(this.page.getByRole('button', { name, exact: true }).last());
  }

  tab(name) {
    return this.touch(this.page.getByRole('tab', { name }));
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

  /** Presses a button that saves a file, and gives its path. Playwright misses Firefox's downloads. */
  async saves(name) {
    const text = this.page.evaluate(
      () =>
        new Promise((resolve) => {
          const create = URL.createObjectURL;
          URL.createObjectURL = (blob) => (resolve(blob.text()), create(blob));
        }),
    );
    const download = IS_FIREFOX ? null : this.page.waitForEvent('download');
    await this.press(name);
    if (download) return (await text, await download).path();
    writeFileSync(join(cache, 'saved'), await text);
    return join(cache, 'saved');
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
      const context = await browser.newContext({
        ...(IS_FIREFOX ? {} : { reducedMotion: 'reduce' }),
        ...options,
      });
      t.after(() => context.close());
      // A test that wants the engine switches it on, so that the others have the processor.
      await context.addInitScript(
        () => location.host && (localStorage['elbowroom.1'] ??= '{"engineOn":false}'),
      );
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
      const player = await Player.open(context, server.address);
      await steps(player, t);
      assert.deepEqual(player.faults, []);
    });
}
