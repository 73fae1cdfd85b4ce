// Checks the layout of every screen in WebKit, on the smallest phones and with large text. It saves a screenshot of
// each in test-results.
import { expect } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './app';
import { layoutFaults } from './layout';
import { type WebDriverApp, test } from './webdriver';

/** The first iPhone SE as an installed app, its successor with Safari's toolbars, and that one with large text. */
const SIZES = [
  { width: 320, height: 568, text: '100%' },
  { width: 375, height: 553, text: '100%' },
  { width: 375, height: 553, text: '150%' },
];

async function checkScreen(app: WebDriverApp, screen: string): Promise<void> {
  const isSettled = () => !document.querySelector('.pending') && document.getAnimations().length === 0;
  for (const { width, height, text } of SIZES) {
    const name = `${screen}-${width}-${parseInt(text)}`;
    await app.resizeFrame(width, height, text);
    await expect.poll(() => app.run(isSettled)).toBe(true);
    expect.soft(await app.run(layoutFaults), name).toEqual([]);
    const screenshot = await app.driver.takeScreenshot();
    writeFileSync(test.info().outputPath(`${name}.png`), screenshot, 'base64');
  }
  await app.resizeFrame(320, 568, '100%');
}

test.use({ browserEngine: 'WebKit' });
test.beforeEach(({ webDriverApp }) => webDriverApp.openInFrame());

test('six dice and twenty boxes', async ({ webDriverApp: app }) => {
  await app.openRecord('rules: maxi-yatzy-finnish\nplayer: Ann\nplayer: Ben');
  await app.shows('Advice starts');
  await checkScreen(app, 'six-dice');
  await app.roll('234466');
  await app.shows('Solve');
  await checkScreen(app, 'six-dice-rolled');
  await app.openRecord(
    'rules: maxi-yatzy\ncard: ones=3 twos=8 fours=16 1p=12 2p=22 3p=24 3k=18 ss=15 ls=20 fh=27 ch=26 spare-rolls=3',
  );
  await app.roll('234466');
  await app.shows('Keep', '.headline');
  await checkScreen(app, 'six-dice-advice');
});

test('one player', async ({ webDriverApp: app }) => {
  await app.shows('expect 254.6');
  await app.shows('to copy a card');
  await checkScreen(app, 'new');
  expect(await app.run(() => getComputedStyle(document.querySelector('select') as Element).appearance)).toBe('none');
  await app.tap('Fives: open');
  await app.shows('25', 'dialog');
  await checkScreen(app, 'box');
  await app.tap('15', 'Full House: open', '25');
  await checkScreen(app, 'scored');
  await app.roll('23446');
  await app.shows('Keep', '.headline');
  await checkScreen(app, 'advice');
  await app.tap('Why\\?');
  await checkScreen(app, 'why');
  await app.tap('Close', 'Menu');
  await checkScreen(app, 'menu');
  await app.tap('New game', 'Add a player');
  await checkScreen(app, 'new-game');
  await app.tap('Close');
  await app.openRecord('rules: slots\ncard: ones=3 twos=6 threes=9 fours=12 3k=22 4k=0 fh=25 y=50 ls=40');
  await app.shows('Assumed reels');
  await app.shows(/Slots\s+· expect/, 'header');
  await checkScreen(app, 'spin');
  await app.tap('Three Wilds');
  await app.shows('best');
  await checkScreen(app, 'wild');
});

test('several players', async ({ webDriverApp: app }) => {
  await app.openRecord('rules: slots\nplayer: Ann\nplayer: Benedict');
  await app.shows('will show by turn');
  await checkScreen(app, 'two-waiting');
  await app.openRecord('player: Ann\nplayer: Benedict');
  await app.shows('to win');
  await checkScreen(app, 'two');
  await app.tap('Sixes: open', '24');
  await checkScreen(app, 'two-scored');
  await app.tap('Undo');
  await checkScreen(app, 'two-undone');
  await app.openRecord('seed: 1\ndice: real\nplayer: Ann\nbot: Hal\nbot: Robby');
  await app.shows('Robby');
  await app.tap('Sixes: open', '24');
  await app.shows('Robby:');
  await checkScreen(app, 'bots');
  await app.openRecord('rules: slots\nplayer: Grandmother\nplayer: Ben');
  await app.shows('Assumed reels');
  await app.shows('expect', 'header');
  await checkScreen(app, 'two-spin');
  await app.tap('Three Wilds');
  await app.shows('best');
  await checkScreen(app, 'two-wild');
  const card = 'card: ones=3 twos=6 threes=9 fours=12 fives=15 3k=18 4k=0 fh=22 ss=15 one-pair=10';
  const names = ['Ann', 'Benedict', 'Cleopatra', 'Dee', 'Elizabeth', 'Florence', 'Grandmother'];
  await app.openRecord(
    `rules: yatzy\n${names.map((name) => `player: ${name}\n${card}\n`).join('')}goal: 230\nAnn: 23355`,
  );
  await app.shows('to win');
  await app.shows('chance of');
  await checkScreen(app, 'crowd');
  await app.tap('Score pad');
  await checkScreen(app, 'pad');
  await app.tap('Benedict');
  await app.shows('Leave the game');
  await checkScreen(app, 'player');
  await app.tap('Close');
  await app.openRecord('coach: warn\nfinal-dice: no\n11666');
  await app.shows('Your move');
  await app.shows('Chance', '.card');
  await app.tap('Keep none');
  await app.tapOn('.dice-panel .primary');
  await app.shows('Are you sure');
  await checkScreen(app, 'warning');
});

test('long names of rules and players', async ({ webDriverApp: app }) => {
  const rules = 'The rules of our summers at the lake';
  const names = ['Great aunt Wilhelmina from next door', 'The youngest of all the cousins'];
  const saveFile = (name: string, text: string): string => {
    writeFileSync(test.info().outputPath(name), text);
    return test.info().outputPath(name);
  };
  const record = readFileSync(join(REPOSITORY, 'data/games/table.txt'), 'utf8')
    .replaceAll('Ann', `${names[0]}`)
    .replaceAll('Ben', `${names[1]}`);
  await app.go('games');
  await app.shows('Open records');
  await app.type('[type=file]', saveFile('game.txt', record));
  await app.shows('1 new game');
  await app.tap('Dismiss');
  await checkScreen(app, 'long-games');
  await app.go('learn');
  await app.shows('You are');
  await checkScreen(app, 'long-practice');
  await app.go('rules');
  await app.shows('Scandinavian Yatzy');
  await app.type('[type=file]', saveFile('lake.toml', `name = "${rules}"\nextends = "official"\nrolls = 2`));
  await app.shows('Rolls in a turn');
  await checkScreen(app, 'long-house-rules');
  await app.tap('Play');
  await app.shows('Add a player');
  await checkScreen(app, 'long-new-game');
  await app.tap('Start');
  await app.shows(rules, 'header');
  await checkScreen(app, 'long-play');
  await app.go('rules/compare');
  await app.shows('best move changes');
  await checkScreen(app, 'long-compare');
});

test('games', async ({ webDriverApp: app }) => {
  await app.go('games');
  await app.shows('Open records');
  await checkScreen(app, 'no-games');
  for (const name of ['table', 'solo']) {
    await app.type('[type=file]', join(REPOSITORY, `data/games/${name}.txt`));
    await app.shows('1 new game');
    await app.tap('Dismiss');
  }
  await checkScreen(app, 'games');
  await app.tap('Install the app');
  await checkScreen(app, 'install');
  await app.tap('Done', 'Ann.*');
  await app.shows('Boxes against par');
  await checkScreen(app, 'review');
  await app.run(() => document.querySelector('table')?.scrollIntoView());
  await checkScreen(app, 'review-par');
  await app.tap('Card');
  await app.shows(/luck [+−]/);
  await checkScreen(app, 'finish');
  await app.go('games/all');
  await app.shows('Boxes against par');
  await checkScreen(app, 'habits');
});

test('the learn and rules screens', async ({ webDriverApp: app }) => {
  // The web app seeds a drill from `Math.random`.
  await app.run('Math.random = () => 0.5');
  await app.go('learn');
  await app.shows('Common mistakes');
  await checkScreen(app, 'practice');
  await app.tap('Common mistakes.*');
  await app.shows('What would you do?');
  await checkScreen(app, 'drill');
  await app.tapOn('dialog .offered');
  await app.tapOn('.dice-panel .primary');
  await app.shows('Next');
  await checkScreen(app, 'drill-answer');
  await app.tap('Close');
  for (const { path, expectedText } of [
    { path: 'learn/guide', expectedText: 'What to keep' },
    { path: 'learn/tips', expectedText: 'Sound' },
    { path: 'learn/scores', expectedText: 'final score' },
    { path: 'rules', expectedText: 'Scandinavian Yatzy' },
    { path: 'rules/slots', expectedText: 'In words' },
    { path: 'rules/compare', expectedText: 'best move changes' },
  ]) {
    await app.go(path);
    await app.shows(expectedText);
    await checkScreen(app, path.replace('/', '-'));
  }
  await app.go('rules');
  await app.tap('Make your own');
  await app.shows('Rolls in a turn');
  await checkScreen(app, 'house-rules');
});
