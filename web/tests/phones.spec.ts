// Tests of what phones do to a web app: they delete its storage, drop its database connections and kill its tab. It
// also tests installation, and an engine that fails to load or to compute correctly.
import { type Browser, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, REPOSITORY, cli, dropConnections, test } from './app';
import { builtFiles } from './server';

const SOLO = join(REPOSITORY, 'data/games/solo.txt');
const WASM_PATH = [...builtFiles.keys()].find((name) => name.endsWith('.wasm')) ?? '';
const WASM_BYTES = builtFiles.get(WASM_PATH) ?? Buffer.alloc(0);

function solvedNames(app: App): Promise<string[]> {
  return app.page.evaluate(
    () =>
      new Promise((done) => {
        const opening = indexedDB.open('yahtzee-solved');
        opening.onsuccess = () => {
          const names = opening.result.transaction('solved').objectStore('solved').getAllKeys();
          names.onsuccess = () => done(names.result.map(String));
        };
      }),
  );
}

/** Opens the web app, and waits until the solved table is in the cache. */
async function openAndWaitForTable(app: App): Promise<void> {
  await app.open();
  await expect
    .poll(async () => (await app.page.getByText('expect 254.6').count()) && solvedNames(app))
    .toEqual([expect.stringContaining('.table')]);
}

/** Imitates Safari, or the app on the Home Screen. Each has its own storage, and they share the clipboard. */
async function iPhone(browser: Browser, url: string, isInstalled: boolean): Promise<App> {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.addInitScript(`navigator.standalone = ${isInstalled}`);
  return new App(page, url);
}

test('Safari offers installation, and the installed app imports the games with one tap', async ({ browser, site }) => {
  const safari = await iPhone(browser, site.url, false);
  await safari.open('games');
  const buffer = Buffer.from(`date: 2026-03-01\n${readFileSync(SOLO)}`);
  await safari.chooseFiles('Open records', { name: 'game.txt', mimeType: 'text/plain', buffer });
  await safari.tap('Dismiss');
  await safari.open('play');
  await expect(safari.page.getByText('deletes your games after about a week')).toBeVisible();
  await safari.tap('Install the app');
  await expect(safari.dialog).toContainText('They are on the clipboard');

  const installed = await iPhone(browser, site.url, true);
  await installed.open();
  await installed.tap('Paste my games');
  await expect(installed.notice).toContainText('1 new game added');
  const records = async (app: App) => (await app.storedGames()).map((game) => game.record);
  expect(await records(installed)).toEqual(await records(safari));
  await expect(installed.button('Install the app')).toHaveCount(0);
  const copied = await installed.page.evaluate(() => navigator.clipboard.readText());
  for (const text of ['Milk, eggs', copied.slice(0, 202), copied.slice(0, 203)]) {
    await installed.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await installed.tap('Dismiss', 'Paste my games');
    await expect(installed.notice).toContainText('holds no whole copy');
  }
  await installed.followLink('Play');
  await expect(installed.result).toBeVisible();
  await Promise.all([safari.page.close(), installed.page.close()]);
});

test('persistent storage needs no installation, and the age of the backup is still shown', async ({ app }) => {
  const panel = app.page.getByRole('region', { name: 'Keeping your games' });
  await app.page.addInitScript('navigator.storage.persist = async () => true');
  await app.open('games');
  await expect(panel).toContainText('may delete your games');
  await app.chooseFiles('Open records', SOLO);
  await expect(panel.getByRole('paragraph')).toHaveText('There is no backup yet.');
  await app.downloadFile('Dismiss', 'Save all as a zip');
  await expect(panel).toContainText('Last backup: today.');
  await app.page.clock.install({ time: Date.now() + 12 * 86_400_000 });
  await app.open('play');
  await app.page.reload();
  await app.tap('Play again', 'Ones: open', '3');
  await app.followLink('Games');
  await expect(panel).toContainText(/Last backup: 1[123] days ago, and 1 game played since\./);
});

test('a dropped connection is opened again, and the solved tables stay', async ({ app }) => {
  await openAndWaitForTable(app);
  await app.page.evaluate(dropConnections);
  await app.tap('Ones: open', '3', 'Twos: open', '6');
  expect((await app.storedGames())[0]?.record).toContain('twos=6');
  expect(await solvedNames(app)).toHaveLength(1);
  await expect(app.notice).toBeEmpty();
});

test('turns survive a reload even if IndexedDB cannot be opened before it', async ({ app }) => {
  await openAndWaitForTable(app);
  await app.tap('Ones: open', '3');
  await app.page.evaluate(dropConnections);
  await app.page.evaluate(`IDBFactory.prototype.open = () => { throw new DOMException('lost', 'UnknownError') }`);
  await app.tap('Twos: open', '6', 'Dismiss', 'Fives: open', '15');
  await app.page.reload();
  await expect(app.button('Fives: 15')).toBeVisible();
  expect((await app.storedGames()).map((game) => game.record)).toEqual([expect.stringContaining('fives=15')]);
  expect(await solvedNames(app)).toHaveLength(1);
  expect(await app.page.evaluate(() => localStorage['yahtzee-unsaved-games'])).toBe('{}');
});

const BREAK_STORAGE = `working = IDBDatabase.prototype.transaction; IDBDatabase.prototype.transaction = () => { throw Error() }`;

test('two tabs whose storage has failed do not write over each other', async ({ app }) => {
  await app.open();
  await app.tap('Ones: open', '3');
  const other = await app.secondTab();
  for (const tab of [app, other]) await tab.page.evaluate(BREAK_STORAGE);
  await app.tap('Twos: open', '6');
  await other.tap('Sixes: open', '18');
  await expect(other.notice).toContainText('was not entered');
  await other.button('Dismiss').first().click();
  await other.tap('Dismiss', 'Sixes: open', '18');
  await other.page.reload();
  await expect(other.page.locator('header .total')).toContainText('27');
});

test('an unsaved change that another tab has stored does not create a second game', async ({ app }) => {
  await app.open();
  await app.tap('Ones: open', '3');
  await app.page.evaluate(BREAK_STORAGE);
  await app.tap('Twos: open', '6', 'Dismiss');
  await app.secondTab();
  await app.page.evaluate('void (IDBDatabase.prototype.transaction = working)');
  await app.tap('Sixes: open', '18');
  expect((await app.storedGames()).map((game) => game.record)).toEqual([expect.stringMatching(/twos=6.*sixes=18/s)]);
});

test('storage that never answers is reported, and does not leave the screen blank', async ({ app }) => {
  await app.page.addInitScript('IDBFactory.prototype.open = () => ({})');
  await app.open();
  await expect(app.notice).toContainText('earlier games and rules cannot be shown');
  await expect(app.turnPanel).toBeVisible();
});

test('a full disk deletes the solved tables and keeps the game', async ({ app }) => {
  await openAndWaitForTable(app);
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      IDBObjectStore.prototype.put = put;
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await app.tap('Ones: open', '3');
  expect(await solvedNames(app)).toEqual([]);
  expect(await app.storedGames()).toHaveLength(1);
});

test('partly entered dice survive a reload and a correction, but not the end of their turn', async ({ app }) => {
  const entered = app.turnPanel.getByRole('img', { name: /^\d$/ });
  await app.open();
  await app.roll('12');
  await app.page.reload();
  await expect(entered).toHaveCount(2);
  await app.tap('Ones: open', '3');
  await expect(entered).toHaveCount(0);
  await app.roll('666');
  await app.tap('Ones: 3', '4', 'Ones: 4', 'Empty this box');
  await app.page.reload();
  await app.roll('66');
  await expect(app.headline).toContainText('Yahtzee');
});

test('entered dice are kept while another player’s box is refilled or another game is played', async ({ app }) => {
  const entered = app.turnPanel.getByRole('img', { name: /^\d$/ });
  await app.open();
  await app.start({ players: ['Ann', 'Bo'] });
  await app.tap('Ones: open', '3', 'Ones: open', '2');
  await app.roll('456');
  await app.tap('Score pad', 'Bo, Ones: 2', 'Empty this box', 'Bo, Twos: open', '4', 'Score pad');
  await expect(entered).toHaveCount(3);
  await app.start({});
  await expect(entered).toHaveCount(0);
  await app.followLink('Games');
  await app.followLink('Resume');
  await expect(entered).toHaveCount(3);
  await app.tap(/^Ann/, 'Skip this turn', 'Threes: open', '9');
  await expect(entered).toHaveCount(0);
});

test('work that killed the tab waits for the user, but work that a reload interrupted restarts', async ({
  app,
  context,
}) => {
  const progress = app.page.locator('progress[value]');
  await app.open('learn/tips');
  await expect(progress).toBeVisible();
  await app.page.reload();
  await expect(progress).toBeVisible();
  // A killed tab gets no `pagehide` event, so it cannot remove its marks from localStorage.
  await app.page.evaluate('Storage.prototype.removeItem = () => {}');
  await app.page.close();
  const again = new App(await context.newPage(), app.url);
  await again.open('learn/tips');
  await again.page.reload();
  await expect(again.page.getByText('did not finish last time')).toBeVisible();
  await again.tap('Go on');
  await expect(again.page.locator('progress[value]')).toBeVisible();
});

test('a review ranks the score as the command line does', async ({ app }) => {
  await app.open('games');
  await app.chooseFiles('Open records', SOLO);
  await app.tap('Dismiss');
  await app.followLink(/Standard Yahtzee/);
  const { percentile } = cli('review', SOLO).games[0];
  await expect(app.page.getByText(`${Math.round(percentile)}% of best-played`)).toBeVisible();
  await expect(app.button('Rank it')).toHaveCount(0);
});

test('a Slots score is ranked only on request, and the worker that did it then ends', async ({ app }) => {
  test.slow();
  await app.open('games');
  await app.chooseFiles('Open records', join(REPOSITORY, 'data/games/slots.txt'));
  await app.tap('Dismiss');
  await app.followLink(/Yahtzee Slots/);
  await expect(app.page.getByText('Boxes against par')).toBeVisible();
  await expect(app.page.getByText(/% of/)).toHaveCount(0);
  const [worker] = await Promise.all([app.page.waitForEvent('worker'), app.tap('Rank it')]);
  await expect(app.page.getByText(/% of/)).toBeVisible();
  await expect.poll(() => app.page.workers().includes(worker), { timeout: 30_000 }).toBe(false);
});

test('a goal from a link does not start the large solve', async ({ app }) => {
  await app.openRecord('goal: 250\n11666');
  await expect(app.turnPanel).toContainText(/The advice for the goal will show by turn \d/);
});

test('a failed download of the engine is reported, and the link still opens after a reload', async ({ page, site }) => {
  const app = new App(page, site.url);
  for (const content of [undefined, WASM_BYTES.subarray(0, 100_000)]) {
    if (content) site.put(WASM_PATH, content);
    else site.remove(WASM_PATH);
    await page.goto('about:blank');
    await app.openRecord('11666');
    await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  }
  site.put(WASM_PATH, WASM_BYTES);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await app.button('Reload').click();
  await expect(app.headline).toContainText('Keep 666');
});

test('a browser without vector instructions is told which versions have them', async ({ page, site }) => {
  await page.addInitScript('WebAssembly.validate = () => false');
  await page.goto(site.url);
  await expect(page.getByRole('alert')).toContainText('Safari 16.4');
});

for (const rules of ['official', 'official,rolls=2']) {
  test(`wrong vector arithmetic gives no advice and stores no table under ${rules}`, async ({ app, site }) => {
    // Every f64x2.add becomes f64x2.sub.
    site.put(
      WASM_PATH,
      Buffer.from(WASM_BYTES.toString('latin1').replaceAll('\xfd\xf0\x01', '\xfd\xf1\x01'), 'latin1'),
    );
    await app.openRecord(`rules: ${rules}\ncoach: warn\n11666`);
    await expect(app.turnPanel).toContainText('failed a check of its arithmetic');
    await app.tap(/^Sixes: would score/);
    await app.move();
    await expect(app.button('Sixes: 18')).toBeVisible();
    expect(await solvedNames(app)).toEqual([]);
  });
}

test('the screen stays awake while a game is under way', async ({ app }) => {
  await app.page.addInitScript(
    `locks = 0; navigator.wakeLock.request = async () => (locks++, { release: () => locks-- })`,
  );
  const locks = () => expect.poll(() => app.page.evaluate('locks'));
  await app.openRecord('rules: plain,card=[ones,sixes,chance]\nones=3');
  await app.tap('Sixes: open', '18');
  await locks().toBe(1);
  await app.followLink('Games');
  await locks().toBe(0);
  await app.followLink('Play');
  await locks().toBe(1);
  await app.tap('Chance: open', '20');
  await locks().toBe(0);
});
