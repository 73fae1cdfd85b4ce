// Tests of the features that differ between browsers, in WebKit and Firefox. Most other specs run in Chromium.
import { expect } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { cli, dropConnections, storedGames } from './app';
import { builtFiles } from './server';
import { type WebDriverApp, test } from './webdriver';

async function visit(app: WebDriverApp): Promise<void> {
  await app.driver.get(app.url);
  await app.shows('expect 254.6');
}

const isControlled = (app: WebDriverApp) => app.run(() => !!navigator.serviceWorker.controller);

for (const browserEngine of ['WebKit', 'Firefox'] as const) {
  test.describe(browserEngine, () => {
    test.use({ browserEngine });

    test('a game survives a reload and matches the command line’s numbers', async ({ webDriverApp: app }) => {
      await visit(app);
      await app.roll('23446');
      await app.tap('Why\\?');
      await app.shows('Every move');
      const finals = () => [...document.querySelectorAll('dialog .list small')].map((element) => element.textContent);
      const { options } = cli('advise', '23446', '--all');
      expect(await app.run(finals)).toEqual(
        options.map((option: { expected_final: number }) => option.expected_final.toFixed(2)),
      );
      await app.tap('Close');
      await app.playUntil('Turn 7 of', 1);
      await app.roll('55');
      const before = await app.text('.card');
      await app.driver.navigate().refresh();
      await app.shows('Turn 7 of');
      expect(await app.text('.card')).toBe(before);
      await app.roll('555');
      await app.shows('Yahtzee', '.headline');
      await app.playUntil('Game over', 2);

      const path = test.info().outputPath('game.txt');
      writeFileSync(path, (await app.run<{ record: string }[]>(storedGames))[0]?.record ?? '');
      const [game] = cli('review', path).games;
      expect(game).toMatchObject({ finished: true, loss: 0 });
      await app.driver.navigate().refresh();
      await app.shows(`${Math.abs(game.luck).toFixed(1)} · skill 0.0`);
      expect(await app.text('.dice-panel .total')).toBe(String(game.final));
    });

    test('turns that are played after a dropped connection are stored', async ({ webDriverApp: app }) => {
      await visit(app);
      await app.run(dropConnections);
      await app.tap('Ones: open', '3', 'Twos: open', '6', 'Fives: open', '15');
      expect(await app.text('.notices')).toBe('');
      expect((await app.run<{ record: string }[]>(storedGames))[0]?.record).toContain('fives=15');
      await app.driver.navigate().refresh();
      await app.shows('Turn 4 of');
    });

    test('a worker can use what another worker has solved', async ({ webDriverApp: app }) => {
      await app.driver.get(`${app.url}#/learn/scores`);
      await app.shows('231 beats 33.5%');
      await app.openRecord('player: Ann\nplayer: Ben');
      await app.shows('50%', '.standings');
    });

    test('a first visit can update, and another page in the same folder is unaffected', async ({
      webDriverApp: app,
      site,
    }) => {
      site.put('about.html', '<!doctype html>A neighbour');
      await visit(app);
      await app.tap('Fives: open', '15');
      await expect.poll(() => isControlled(app)).toBe(true);
      site.put('sw.js', `${builtFiles.get('sw.js')}\n// Another version.`);
      await app.run(async () => {
        document.body.append('Before the update');
        await (await navigator.serviceWorker.ready).update();
      });
      await app.shows('A new version is ready');
      // A driver's own click may fail if the page reloads before it has returned.
      await app.run(() => void setTimeout(() => document.querySelector<HTMLElement>('.notice .action')?.click(), 200));
      await expect.poll(() => app.text().catch(() => '')).toMatch(/^(?!.*Before the update).*Turn 2 of/s);
      await app.driver.get(`${app.url}about.html`);
      expect(await app.text()).toBe('A neighbour');
      expect(await isControlled(app)).toBe(true);
    });
  });
}

test.describe('memory in WebKit', () => {
  test.use({ browserEngine: 'WebKit without compositing' });
  test.skip(process.platform !== 'linux', 'the memory is read from /proc');

  // Yatzy has the most states of the presets without reels.
  for (const rules of ['official', 'yatzy']) {
    test(`a game of two under ${rules} and its review keep the tab under 256 MB`, async ({ webDriverApp: app }) => {
      await visit(app);
      await app.openRecord(`rules: ${rules}\nplayer: Ann\nplayer: Ben`);
      await app.shows('50% to win');
      await app.playUntil('turn 2 of', 3);
      await app.shows('to win');
      await app.playUntil('Game over', 4);
      await app.tap('Review');
      await app.shows(/% of best-played/);
      expect(app.peakMegabytes()).toBeLessThan(256);
    });
  }
});
