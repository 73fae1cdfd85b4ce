// Checks every screen at two sizes, in light and dark mode: it must be accessible, fit the screen, and have controls
// that are large enough to tap. It saves a screenshot of each in test-results.
import AxeBuilder from '@axe-core/playwright';
import { type Page, expect } from '@playwright/test';
import { join } from 'node:path';
import { type App, REPOSITORY, test } from './app';
import { layoutFaults } from './layout';

async function checkScreen({ page }: App, screen: string): Promise<void> {
  await expect(page.locator('.pending')).toHaveCount(0);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await inspect(page, `${screen}-${colorScheme}`);
  }
}

async function inspect(page: Page, name: string): Promise<void> {
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => [id, nodes[0]?.html, nodes[0]?.failureSummary]),
      name,
    )
    .toEqual([]);
  expect.soft(await page.evaluate(layoutFaults), name).toEqual([]);
}

async function play(app: App): Promise<void> {
  await app.open();
  await expect(app.page.getByText('expect 254.6')).toBeVisible();
  await checkScreen(app, 'new');
  await app.tap(/Fives: open/);
  await checkScreen(app, 'box');
  await app.tap('15', /Full House: open/, '25', /Ones: open/, '2');
  await app.roll('23446');
  await expect(app.headline).toContainText('Keep');
  await checkScreen(app, 'advice');
  await app.tap('Why?');
  await checkScreen(app, 'why');
  await app.tap('Close');
  await app.move();
  await app.roll('5');
  await checkScreen(app, 'kept');
  await app.tap('Menu');
  await checkScreen(app, 'menu');
  await app.tap('New game', 'Add a player');
  await checkScreen(app, 'new-game');
  await app.tap('Remove player 2', 'Close');
  await app.start({ players: ['Ann', 'Benedict', 'Hal=greedy'], choices: ['Warns'] });
  await app.tap(/^(Ann, )?Sixes: open/, '24', /^(Benedict, )?Chance: open/, '22');
  await app.roll('11666');
  await expect(app.page.getByText('to win').first()).toBeAttached();
  await checkScreen(app, 'table');
  await app.tap('Keep none');
  await app.move();
  await expect(app.dialog).toBeVisible();
  await checkScreen(app, 'warning');
  await app.tap('Choose again', /^(Ann, )?Ones: would score/);
  await app.move();
  await expect(app.dialog).toContainText('final dice');
  await checkScreen(app, 'final-dice');
  await app.tap('Close', 'Undo');
  if (await app.button('Score pad').count()) await app.tap('Score pad');
  await checkScreen(app, 'pad');
  await app.tap('Benedict');
  await checkScreen(app, 'player');
}

async function otherGames(app: App): Promise<void> {
  await app.openRecord('rules: slots\ncard: ones=3 twos=6 threes=9 fours=12 3k=22 4k=0 fh=25');
  await expect(app.headline).toContainText('spin');
  await checkScreen(app, 'spin');
  await app.tap(/^(You, )?Upper bonus: 0/);
  await checkScreen(app, 'bonus-row');
  await app.tap('Close');
  await app.tap('Three Wilds');
  await expect(app.turnPanel).toContainText('best');
  await checkScreen(app, 'wild');
  const card = 'card: ones=3 twos=6 threes=9 fours=12 fives=15 3k=18 4k=0 fh=22 ss=15 one-pair=10';
  const players = ['Ann', 'Ben', 'Cleopatra', 'Dee', 'Eli', 'Flo'].map((name) => `player: ${name}\n${card}\n`);
  await app.openRecord(`rules: yatzy\n${players.join('')}Ann: 23456`);
  await expect(app.page.getByRole('group', { name: 'Standings' })).toContainText('%');
  await app.tap('Menu');
  await app.dialog.getByLabel('Goal').fill('230');
  await app.tap('Reach it');
  await expect(app.turnPanel).toContainText('chance of');
  await checkScreen(app, 'crowd');
  await app.page.setViewportSize({ width: 740, height: 360 });
  await checkScreen(app, 'sideways');
}

async function gamesAndPractice(app: App): Promise<void> {
  const { page } = app;
  await app.open('games');
  await checkScreen(app, 'no-games');
  await app.chooseFiles('Open records', [
    join(REPOSITORY, 'data/games/table.txt'),
    join(REPOSITORY, 'data/games/solo.txt'),
  ]);
  await expect(app.notice).toContainText('2 new games');
  await checkScreen(app, 'games');
  await app.tap('Dismiss');
  await app.followLink(/^Ann/);
  await expect(page.getByText('Boxes against par')).toBeVisible();
  await checkScreen(app, 'review');
  await page.getByText('Boxes against par').evaluate((heading) => heading.scrollIntoView());
  await checkScreen(app, 'review-par');
  await app.followLink('Card');
  await expect(page.getByText(/luck [+−]/).first()).toBeVisible();
  await checkScreen(app, 'finish');
  await app.open('games/all');
  await expect(page.getByText('Boxes against par')).toBeVisible();
  await checkScreen(app, 'habits');
  await app.open('learn');
  await checkScreen(app, 'practice');
  await app.tap(/Common mistakes/);
  await expect(app.dialog).toContainText('What would you do?');
  await checkScreen(app, 'drill');
  await app.dialog
    .getByRole('button', { name: /would score/ })
    .first()
    .click();
  await app.dialog.locator('.dice-panel .primary').click();
  await checkScreen(app, 'drill-answer');
}

async function learnAndRules(app: App): Promise<void> {
  const { page } = app;
  for (const path of ['learn/guide', 'learn/tips', 'learn/scores', 'rules', 'rules/slots', 'rules/compare']) {
    await app.open(path);
    await expect(page.locator('.panel, .list a, .list button').first()).toBeVisible();
    await expect(page.locator('progress')).toHaveCount(0);
    await checkScreen(app, path.replace('/', '-'));
  }
  await app.open('rules');
  await app.tap('Make your own');
  await expect(page.getByLabel('Rolls in a turn')).toBeVisible();
  await checkScreen(app, 'house-rules');
}

const SCREENS = { phone: { width: 360, height: 640 }, laptop: { width: 1280, height: 720 } };

for (const [device, viewport] of Object.entries(SCREENS)) {
  test.describe(device, () => {
    test.use({ viewport, hasTouch: device === 'phone', deviceScaleFactor: device === 'phone' ? 2 : 1 });
    test('play', ({ app }) => play(app));
    test('other games', ({ app }) => otherGames(app));
    test('games and practice', ({ app }) => gamesAndPractice(app));
    test('the learn and rules screens', ({ app }) => learnAndRules(app));
  });
}
