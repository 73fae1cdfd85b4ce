// Tests that games and rules survive reloads, updates, going offline, storage failures and older storage formats.
import { type Page, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, REPOSITORY, test } from './app';
import { builtFiles } from './server';

/** Writes items into one of the web app's stores. If `items` is null, it corrupts every value in the store. */
function writeToStore(page: Page, name: string, items: Record<string, unknown> | null): Promise<unknown> {
  return page.evaluate(
    ({ name, items }) =>
      new Promise((done) => {
        const opening = indexedDB.open(`yahtzee-${name}`);
        opening.onsuccess = () => {
          const store = opening.result.transaction(name, 'readwrite').objectStore(name);
          store.transaction.oncomplete = done;
          const keys = store.getAllKeys();
          keys.onsuccess = () => {
            if (items) Object.entries(items).forEach(([key, value]) => store.put(value, key));
            else keys.result.forEach((key) => store.put(new Blob(['damaged']), key));
          };
        };
      }),
    { name, items },
  );
}

async function playToMidTurn(app: App): Promise<void> {
  await app.open();
  await app.tap(/Fives: open/, '15');
  await app.roll('11666');
  await expect(app.headline).toContainText('Keep 666');
  await app.move();
}

async function expectMidTurn(app: App): Promise<void> {
  await expect(app.button('Fives: 15')).toBeVisible();
  await expect(app.turnPanel.getByRole('img', { name: '6, kept' })).toHaveCount(3);
}

test('the current turn survives a reload, the back button and a closed tab', async ({ app, context }) => {
  await playToMidTurn(app);
  await app.page.reload();
  await expectMidTurn(app);
  await app.followLink('Games');
  await app.page.goBack();
  await expectMidTurn(app);
  await app.page.close();
  const again = new App(await context.newPage(), app.url);
  await again.open();
  await expectMidTurn(again);
  await again.tap('Undo');
  await expect(again.headline).toContainText('Keep 666');
});

test('two tabs follow one game', async ({ app, context }) => {
  await playToMidTurn(app);
  const other = new App(await context.newPage(), app.url);
  await other.open();
  await other.roll('66');
  await expect(app.headline).toContainText('Yahtzee');
  await app.move();
  await expect(other.button('Yahtzee: 50')).toBeVisible();
});

test('after one visit the web app works offline, even under rules that it has not solved', async ({
  app,
  site,
  context,
}) => {
  await playToMidTurn(app);
  await app.page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await context.setOffline(true);
  await app.page.reload();
  await expectMidTurn(app);
  await app.start({ rules: 'yacht' });
  await app.roll('66666');
  await expect(app.headline).toContainText('Yacht');
});

for (const visit of ['first', 'later']) {
  test(`on a ${visit} visit a new version waits for the user, and then every tab reloads`, async ({ app, site }) => {
    await playToMidTurn(app);
    await app.page.waitForFunction(() => navigator.serviceWorker.controller);
    if (visit === 'later') await app.page.reload();
    const other = await app.secondTab();
    site.put('sw.js', `${builtFiles.get('sw.js')}\n// Another version.`);
    await app.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await Promise.all([app.page.waitForEvent('load'), other.page.waitForEvent('load'), app.button('Reload').click()]);
    await expectMidTurn(app);
  });
}

test('another page in the same folder, and its cache, are unaffected', async ({ app, site }) => {
  const cache = `workbox-precache-v2-${site.url}blog/`;
  site.put('about.html', '<!doctype html><link rel="icon" href="icon.svg">A neighbour');
  await app.page.goto(`${site.url}about.html`);
  await app.page.evaluate((name) => caches.open(name), cache);
  await app.open();
  await app.page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await app.page.goto(`${site.url}about.html`);
  await expect(app.page.locator('body')).toHaveText('A neighbour');
  expect(await app.page.evaluate(() => caches.keys())).toContain(cache);
});

for (const { state, owner, method, error } of [
  { state: 'turned off', owner: 'IDBFactory', method: 'open', error: 'SecurityError' },
  { state: 'full', owner: 'IDBObjectStore', method: 'put', error: 'QuotaExceededError' },
]) {
  test(`when storage is ${state}, play continues with a warning`, async ({ app }) => {
    await app.page.addInitScript(`${owner}.prototype.${method} = () => { throw new DOMException('', '${error}') }`);
    await app.open();
    await app.roll('11666');
    await expect(app.notice).toContainText(`storage is ${state}`);
    await expect(app.headline).toContainText('Keep 666');
    expect(readFileSync(await app.downloadFile('Dismiss', 'Menu', 'Save a file'), 'utf8')).toContain('11666');
  });
}

test('a damaged table is solved again', async ({ app }) => {
  await playToMidTurn(app);
  await writeToStore(app.page, 'solved', null);
  await app.page.reload();
  await app.roll('66');
  await expect(app.headline).toContainText('Yahtzee');
});

test('data from storage version 1 opens, and damaged or newer data causes no harm', async ({ app }) => {
  const stored = JSON.parse(readFileSync(join(REPOSITORY, 'tests/formats/1/page.json'), 'utf8'));
  await app.open();
  await expect(app.turnPanel).toBeVisible();
  await writeToStore(app.page, 'games', { ...stored.games, newer: { version: 3 }, damaged: 'text' });
  const toml = 'name = "official"\nextends = "official"\nrolls = 4';
  const misnamed = { version: 1, revision: 'a', item: { name: 'official', toml, isDeleted: false } };
  await writeToStore(app.page, 'rules', { ...stored.rules, misnamed });
  await app.open('games');
  await app.page.reload();
  await expect(app.notice).toContainText('damaged, or from a newer page');
  await expect(app.page.locator('.item small')).toContainText('Standard Yahtzee');
  await app.followLink('Resume');
  await expectMidTurn(app);
  await app.open('rules');
  await expect(app.page.getByRole('link', { name: 'official (house rules)' })).toBeVisible();
  await app.followLink(/^Friday/);
  await expect(app.page.getByLabel('Rolls in a turn')).toHaveValue('4');
});

test('upgrading a game from storage version 1 writes its date and goal into its record', async ({ app }) => {
  const stored = JSON.parse(readFileSync(join(REPOSITORY, 'tests/formats/1/page.json'), 'utf8'));
  const old = stored.games.k3v9x0q2ab;
  await app.open();
  await expect(app.turnPanel).toBeVisible();
  await writeToStore(app.page, 'games', { old: { ...old, item: { ...old.item, target: 250, isDeleted: true } } });
  await app.page.reload();
  await expect(app.turnPanel).toBeVisible();
  const [game] = await app.storedGames();
  expect(game).toMatchObject({ started: old.item.started, changed: old.item.changed, isDeleted: true });
  expect(game?.record).toContain('date: 2026-12-28T23:20:00Z\n');
  expect(game?.record).toContain('\n\ngoal: 250\nscore fives=15\n11666 keep 666\n');
});

test('data from storage version 2 opens, with its undo history', async ({ app }) => {
  const stored = JSON.parse(readFileSync(join(REPOSITORY, 'tests/formats/2/page.json'), 'utf8'));
  await app.open();
  await expect(app.turnPanel).toBeVisible();
  await writeToStore(app.page, 'games', stored.games);
  await app.open('games');
  await app.page.reload();
  await app.followLink('Resume');
  await app.tap('Redo');
  await expectMidTurn(app);
  await app.tap('Undo', 'Undo', 'Undo');
  await expect(app.button('Fives: 10')).toBeVisible();
});

test('a deleted game can be restored at once or later', async ({ app }) => {
  await playToMidTurn(app);
  for (const restore of [
    () => app.notice.getByRole('button', { name: 'Undo' }).click(),
    async () => {
      await app.page.reload();
      await app.page.getByText('Deleted games').click();
      await app.tap('Restore');
    },
  ]) {
    await app.followLink('Games');
    await app.followLink(/turn 2 of 13/);
    await app.tap('Delete');
    await expect(app.page.getByRole('link', { name: 'Resume' })).toHaveCount(0);
    await restore();
  }
  await app.followLink('Resume');
  await expectMidTurn(app);
});
