// The page as a user meets it, and the command line to hold it to.
import { type Locator, type Page, test as base, expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { host } from './host';

export const REPOSITORY = join(import.meta.dirname, '../..');
const PROGRAM = process.env.YAHTZEE ?? join(REPOSITORY, 'target/release/yahtzee');

export function cli(...words: string[]) {
  const env = { ...process.env, YAHTZEE_CACHE_DIR: join(import.meta.dirname, '../test-results/cache') };
  return JSON.parse(execFileSync(PROGRAM, [...words, '--format', 'json'], { env, encoding: 'utf8' }));
}

/** Runs in the page. */
export function storedGames(): Promise<{ record: string; isCopy: boolean }[]> {
  return new Promise((done) => {
    const opening = indexedDB.open('yahtzee-games');
    opening.onsuccess = () => {
      const all = opening.result.transaction('games').objectStore('games').getAll();
      all.onsuccess = () => done(all.result.map((stored) => stored.item));
    };
  });
}

/** Runs in the page. Each connection that is open now is closed, with no event, before it is next used. */
export function dropConnections(): void {
  const later = new WeakSet<IDBDatabase>();
  const { open } = IDBFactory.prototype;
  const { transaction } = IDBDatabase.prototype;
  IDBFactory.prototype.open = function (...values) {
    const opening = open.apply(this, values);
    opening.addEventListener('success', () => later.add(opening.result));
    return opening;
  };
  IDBDatabase.prototype.transaction = function (...values) {
    if (!later.has(this)) this.close();
    return transaction.apply(this, values);
  };
}

export class App {
  readonly dock: Locator;
  /** The advice, or what to enter. */
  readonly headline: Locator;
  readonly sheet: Locator;
  readonly notice: Locator;
  readonly result: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.dock = page.getByRole('region', { name: 'Your turn' });
    this.headline = this.dock.locator('.headline');
    this.sheet = page.getByRole('dialog');
    this.notice = page.locator('.notices');
    this.result = page.getByRole('region', { name: 'The result' });
  }

  async open(path = ''): Promise<void> {
    await this.page.goto(`${this.url}${path && `#/${path}`}`);
  }

  async openRecord(record: string): Promise<void> {
    await this.open(`open?${new URLSearchParams({ record, end: '1' })}`);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Taps each in turn, and waits until the table has taken it. */
  async tap(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      const within = (await this.sheet.count()) > 0 ? this.sheet : this.page;
      await within.getByRole('button', { name, exact: true }).click();
      await this.settled();
    }
  }

  async follow(name: string | RegExp): Promise<void> {
    await this.page.getByRole('link', { name, exact: true }).first().click();
  }

  async settled(): Promise<void> {
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  }

  async roll(dice: string): Promise<void> {
    await this.tap(...[...dice].map((face) => `Die ${face}`));
  }

  /** Makes the move that is picked. */
  async move(): Promise<void> {
    await this.dock.locator('.primary').click();
    await this.settled();
  }

  /** Taps seeded dice and spins, and follows the advice, to the end of the game. */
  async playOut(): Promise<void> {
    let seed = 1;
    const random = (among: number): number => (seed = (seed * 48271) % 0x7fffffff) % among;
    const keys = this.dock.locator('.keypad button');
    // New keys take no tap for a moment, which is not worth waiting for a hundred times.
    await this.page.evaluate(() => document.styleSheets[0]?.insertRule('.keys { pointer-events: auto !important }'));
    while ((await this.result.count()) === 0) {
      const among = await keys.count();
      await (among > 0 ? keys.nth(random(among)) : this.dock.locator('.primary')).click();
      await this.settled();
    }
  }

  /** A player is a name, or a name and a kind of bot. */
  async start({ players = [] as string[], rules = 'official', choices = [] as string[] }): Promise<void> {
    await this.tap('Menu', 'New game');
    for (const [place, player] of players.entries()) {
      const [name = '', kind = ''] = player.split('=');
      if (place > 0) await this.tap('Add a player');
      await this.sheet.getByLabel(`Player ${place + 1}`, { exact: true }).fill(name);
      await this.sheet.getByLabel(`Player ${place + 1} is a`).selectOption(kind);
    }
    await this.sheet.getByLabel('Rules').selectOption(rules);
    await this.tap(...choices, 'Start');
    await expect(this.sheet).toHaveCount(0);
  }

  /** Every game as it is stored. */
  storedGames(): Promise<{ record: string; isCopy: boolean }[]> {
    return this.page.evaluate(storedGames);
  }

  /** The same address in a second tab. */
  async secondTab(): Promise<App> {
    const other = new App(await this.page.context().newPage(), this.url);
    await other.page.goto(this.page.url());
    await expect(other.dock).toBeVisible();
    return other;
  }

  /** Returns the path of the file that the last tap saves. */
  async saved(...taps: string[]): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.tap(...taps)]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async give(button: string, files: Parameters<Page['setInputFiles']>[1]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(button).click()]);
    await chooser.setFiles(files);
  }
}

/** Every test also fails on an error in the page, and on a request to anywhere but its folder. */
export const test = base.extend<{ site: Awaited<ReturnType<typeof host>>; app: App }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  site: async ({}, use) => {
    const site = await host();
    await use(site);
    site.close();
  },
  app: async ({ page, context, site }, use) => {
    // The page draws the seeds of its dice from this.
    await context.addInitScript('Math.random = () => 0.5');
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on(
      'request',
      (it) => it.url().startsWith(site.url) || it.url().startsWith('blob:') || faults.push(it.url()),
    );
    await use(new App(page, site.url));
    expect(faults).toEqual([]);
  },
});
