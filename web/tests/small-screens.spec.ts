// Every screen in WebKit, on the smallest phones and with large text. A picture of each is left in test-results.
import { expect } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './app';
import { layoutFaults } from './layout';
import { type DrivenApp, test } from './webdriver';

/** An iPhone SE as an installed app, its successor under Safari's bars, and that one with large text. */
const SIZES = [
  { width: 320, height: 568, text: '100%' },
  { width: 375, height: 553, text: '100%' },
  { width: 375, height: 553, text: '150%' },
];

async function look(app: DrivenApp, screen: string): Promise<void> {
  const isSettled = () => !document.querySelector('.pending') && document.getAnimations().length === 0;
  for (const { width, height, text } of SIZES) {
    const name = `${screen}-${width}-${parseInt(text)}`;
    await app.resizeFrame(width, height, text);
    await expect.poll(() => app.run(isSettled)).toBe(true);
    expect.soft(await app.run(layoutFaults), name).toEqual([]);
    const picture = await app.driver.takeScreenshot();
    writeFileSync(test.info().outputPath(`${name}.png`), picture, 'base64');
  }
  await app.resizeFrame(320, 568, '100%');
}

test.use({ engine: 'WebKit' });
test.beforeEach(({ driven }) => driven.openInFrame());

test('one player', async ({ driven: app }) => {
  await app.shows('expect 254.6');
  await app.shows('to copy a card');
  await look(app, 'new');
  expect(await app.run(() => getComputedStyle(document.querySelector('select') as Element).appearance)).toBe('none');
  await app.tap('Fives: open');
  await app.shows('25', 'dialog');
  await look(app, 'box');
  await app.tap('15', 'Full House: open', '25');
  await look(app, 'scored');
  await app.roll('23446');
  await app.shows('Keep', '.headline');
  await look(app, 'advice');
  await app.tap('Why\\?');
  await look(app, 'why');
  await app.tap('Close', 'Menu');
  await look(app, 'menu');
  await app.tap('New game', 'Add a player');
  await look(app, 'new-game');
  await app.tap('Close');
  await app.openRecord('rules: slots\ncard: ones=3 twos=6 threes=9 fours=12 3k=22 4k=0 fh=25 y=50 ls=40');
  await app.shows('Assumed reels');
  await app.shows(/Slots\s+· expect/, 'header');
  await look(app, 'spin');
  await app.tap('Three Wilds');
  await app.shows('best');
  await look(app, 'wild');
});

test('a table', async ({ driven: app }) => {
  await app.openRecord('player: Ann\nplayer: Benedict');
  await app.shows('will show by turn');
  await look(app, 'two');
  await app.tap('Sixes: open', '24');
  await look(app, 'two-scored');
  await app.tap('Undo');
  await look(app, 'two-undone');
  await app.openRecord('seed: 1\ndice: real\nplayer: Ann\nbot: Hal\nbot: Robby');
  await app.shows('Robby');
  await app.tap('Sixes: open', '24');
  await app.shows('Robby:');
  await look(app, 'bots');
  await app.openRecord('rules: slots\nplayer: Grandmother\nplayer: Ben');
  await app.shows('Assumed reels');
  await app.shows('expect', 'header');
  await look(app, 'two-spin');
  await app.tap('Three Wilds');
  await app.shows('best');
  await look(app, 'two-wild');
  const card = 'card: ones=3 twos=6 threes=9 fours=12 fives=15 3k=18 4k=0 fh=22 ss=15 one-pair=10';
  const names = ['Ann', 'Benedict', 'Cleopatra', 'Dee', 'Elizabeth', 'Florence', 'Grandmother'];
  await app.openRecord(
    `rules: yatzy\n${names.map((name) => `player: ${name}\n${card}\n`).join('')}goal: 230\nAnn: 23355`,
  );
  await app.shows('to win');
  await app.shows('chance of');
  await look(app, 'crowd');
  await app.tap('Score pad');
  await look(app, 'pad');
  await app.tap('Benedict');
  await app.shows('Leave the game');
  await look(app, 'player');
  await app.tap('Close');
  await app.openRecord('coach: warn\nfinal-dice: no\n11666');
  await app.shows('Your move');
  await app.shows('Chance', '.card');
  await app.tap('Keep none');
  await app.tapOn('.felt .primary');
  await app.shows('Are you sure');
  await look(app, 'warning');
});

test('games', async ({ driven: app }) => {
  await app.go('games');
  await app.shows('Open records');
  await look(app, 'no-games');
  for (const name of ['table', 'solo']) {
    await app.type('[type=file]', join(REPOSITORY, `data/games/${name}.txt`));
    await app.shows('1 new game');
    await app.tap('Dismiss');
  }
  await look(app, 'games');
  await app.tap('Install the app');
  await look(app, 'install');
  await app.tap('Done', 'Ann.*');
  await app.shows('Boxes against par');
  await look(app, 'review');
  await app.run(() => document.querySelector('table')?.scrollIntoView());
  await look(app, 'review-par');
  await app.tap('Card');
  await app.shows(/luck [+−]/);
  await look(app, 'finish');
  await app.go('games/all');
  await app.shows('Boxes against par');
  await look(app, 'habits');
});

test('lessons and rules', async ({ driven: app }) => {
  // The page draws the seed of a drill from this.
  await app.run('Math.random = () => 0.5');
  await app.go('learn');
  await app.shows('Common mistakes');
  await look(app, 'practice');
  await app.tap('Common mistakes.*');
  await app.shows('What would you do?');
  await look(app, 'drill');
  await app.tapOn('dialog .offered');
  await app.tapOn('.felt .primary');
  await app.shows('Next');
  await look(app, 'drill-answer');
  await app.tap('Close');
  for (const [path, sign] of [
    ['learn/guide', 'What to keep'],
    ['learn/tips', 'Sound'],
    ['learn/scores', 'final score'],
    ['rules', 'Scandinavian Yatzy'],
    ['rules/slots', 'In words'],
    ['rules/compare', 'best move changes'],
  ] as const) {
    await app.go(path);
    await app.shows(sign);
    await look(app, path.replace('/', '-'));
  }
  await app.go('rules');
  await app.tap('Make your own');
  await app.shows('Rolls in a turn');
  await look(app, 'house-rules');
});
