// Tests of the play screen with one player: entering dice and scores, the coach, goals, and the browser's Back.
import { type Locator, expect } from '@playwright/test';
import { cli, test } from './app';

const POSITIONS = [
  { rules: 'official', card: [], flags: [] },
  { rules: 'yatzy', card: [/Fives: open/, '15'], flags: ['--card', 'fives=15'] },
  { rules: 'slots', card: ['No match'], flags: [] },
];

for (const { rules, card, flags } of POSITIONS) {
  test(`five taps give the command line’s ranking under ${rules}`, async ({ app }) => {
    const { options } = cli('advise', '23446', '--rules', rules, '--all', ...flags);
    await app.open();
    await app.start({ rules });
    await app.tap(...card);
    await app.roll('64324');
    await expect(app.headline).toContainText(new RegExp(options[0].action, 'i'));
    await app.tap('Why?');
    await expect(app.dialog.locator('.list small')).toHaveText(
      options.map((option: { expected_final: number }) => option.expected_final.toFixed(2)),
    );
  });
}

test('the explanation is the command line’s, and its figures open on a tap', async ({ app }) => {
  await app.open();
  await app.roll('11666');
  await expect(app.headline).toContainText('Keep 666');
  await app.tap('Why?');
  await expect(app.dialog).toContainText(cli('advise', '11666', '--why').explanation);
  const table = app.dialog.getByText('the turn most often ends in');
  await expect(table).toBeHidden();
  await app.dialog.getByText('The figures').click();
  await expect(table).toBeVisible();
});

for (const rules of ['official', 'slots', 'yacht', 'kniffel', 'generala', 'bonus-roll']) {
  test(`a whole game of ${rules} by the advice loses nothing in the command line’s review`, async ({ app }) => {
    await app.open();
    await app.start({ rules });
    await app.playToEnd();
    const [game] = cli('review', await app.downloadFile('Menu', 'Save a file')).games;
    expect(game).toMatchObject({ finished: true, loss: 0 });
    await expect(app.result.locator('.total')).toHaveText(String(game.final));
    await app.tap('Play again');
    await expect(app.page.getByRole('heading', { name: /^Turn 1 of/ })).toBeVisible();
  });
}

test('the dice, the advice and the next action fit a small phone together', async ({ app }) => {
  await app.open();
  await expect(app.button('Die 6')).toBeInViewport({ ratio: 1 });
  await app.roll('11666');
  await expect(app.headline).toContainText('Keep 666');
  await expect(app.button('Die 6')).toHaveCount(0);
  await expect(app.turnPanel.getByRole('button', { name: 'Keep 6', exact: true, pressed: true })).toHaveCount(3);
  for (const part of [app.turnPanel, app.button(/^Ones/), app.button(/^Chance/)]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await app.move();
  await expect(app.headline).toHaveText('Tap the 2 new dice');
});

test('a turn is played from the keyboard', async ({ app }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await app.page.keyboard.press(key).then(() => app.waitUntilIdle());
  };
  await app.open();
  await expect(app.turnPanel).toBeVisible();
  await press(...'1165', 'Backspace', ...'66');
  await expect(app.headline).toContainText('Keep 666');
  await press('Enter', ...'66');
  await expect(app.headline).toContainText('Yahtzee');
  await press('Enter');
  await expect(app.button('Yahtzee: 50')).toBeVisible();
});

test('a position can be entered by tapping, and its link opens on another device', async ({ app, browser }) => {
  await app.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open();
  await app.tap(/Full House: open/);
  await expect(app.dialog.locator('.number-grid button')).toHaveText(['0', '25']);
  await app.tap('25', /Fives: open/, '10', 'Fives: 10', '15');
  await app.page.getByLabel('Which roll').selectOption({ label: 'Roll 2 of 3' });
  await app.waitUntilIdle();
  await app.roll('23446');
  await app.tap('Menu', 'Share a link');
  await expect(app.notice).toContainText('copied');
  const other = await browser.newPage();
  await other.goto(await app.page.evaluate(() => navigator.clipboard.readText()));
  const [best] = cli('advise', '23446', '--roll', '2', '--card', 'fh=25 fives=15').options;
  await expect(other.locator('.headline')).toContainText(new RegExp(best.action, 'i'));
  await expect(other.getByText(`expect ${best.expected_final.toFixed(1)}`)).toBeVisible();
  await other.close();
});

test('a quiet coach advises only on request, and the web app can roll the dice', async ({ app }) => {
  await app.open();
  await app.start({ choices: ['Roll for us', 'Keeps quiet'] });
  await expect(app.headline).toHaveText('Your move');
  await expect(app.turnPanel).not.toContainText('best');
  await app.tap('Hint');
  await expect(app.headline).toHaveText(/^(Keep|Score|Roll)/);
});

test('a warning coach stops a bad move once', async ({ app }) => {
  await app.open();
  await app.start({ choices: ['Warns'] });
  await app.roll('11666');
  await app.tap(/^Ones: would score 2/);
  await app.move();
  await app.tap('First roll', 'Play it anyway');
  await expect(app.button('Ones: 2')).toBeVisible();
});

test('the chance of reaching a goal matches the command line', async ({ app }) => {
  const card = 'ones=3 twos=6 threes=9 fours=12 fives=15 sixes=18 3k=22 4k=0 fh=25';
  const [best] = cli('advise', '33356', '--card', card, '--target', '260', '--quick').options;
  await app.openRecord(`card: ${card}\n33356`);
  await app.tap('Menu');
  await app.dialog.getByLabel('Goal').fill('260');
  await app.tap('Reach it');
  await expect(app.turnPanel).toContainText(`${(100 * best.chance).toFixed(1)}% chance of 260 or more`);
  await expect(app.headline).toContainText(new RegExp(best.action, 'i'));
});

test('the highest goal matches the engine’s limit, and the result says who reached the goal', async ({ app }) => {
  const card = 'card: ones=3 twos=6 threes=9 fours=12 fives=15 sixes=18 3k=22 4k=0 fh=25 ss=30 ls=40 y=0';
  await app.openRecord(`player: Ann\n${card}\nplayer: Ben\n${card}`);
  await app.tap('Menu');
  await expect(app.dialog).toContainText('A final score for every player');
  const goal = app.dialog.getByLabel('Goal');
  const highest = Number(await goal.getAttribute('max'));
  cli('advise', '11666', '--card', card.slice('card: '.length), '--target', `${highest}`);
  expect(() => cli('advise', '11666', '--target', `${highest + 1}`)).toThrow();
  await goal.fill('235');
  await app.tap('Reach it', /^Chance: open/, '20', /^Chance: open/, '17');
  await expect(app.result.getByRole('listitem')).toContainText(['Made the goal of 235', '3 short of the goal of 235']);
});

test('Back closes an open dialog, and skips one that is already closed', async ({ app }) => {
  await app.open('games');
  await app.followLink('Play');
  await app.tap('Menu', 'New game');
  await app.page.goBack();
  await expect(app.dialog).toHaveCount(0);
  await app.tap('Menu', 'Close', /Fives: open/, '15');
  await app.page.goBack();
  await expect(app.page.getByRole('heading', { name: 'Games' })).toBeVisible();
});

test('two lines of advice do not touch the edge of their panel', async ({ app }) => {
  await app.openRecord('23355');
  await expect(app.headline).toContainText('the other three');
  const panel = await app.turnPanel.boundingBox();
  const text = await app.headline.boundingBox();
  expect(text?.y).toBeGreaterThanOrEqual((panel?.y ?? Infinity) + 8);
});

test('advice for an earlier position is never shown', async ({ app }) => {
  await app.open();
  await app.start({ rules: 'yatzy' });
  await app.page.evaluate(() => {
    const recordHeadline = () => (document.body.dataset.seen += `${document.querySelector('.headline')?.textContent}|`);
    new MutationObserver(recordHeadline).observe(document.body, {
      subtree: true,
      characterData: true,
      childList: true,
    });
  });
  // The rules are still being solved.
  await app.roll('66661');
  await app.tap('Undo', 'Undo', 'Undo', 'Undo', 'Undo');
  await app.page.evaluate(() => (document.body.dataset.seen = ''));
  await app.roll('12345');
  await expect(app.headline).toContainText('Straight');
  expect(await app.page.locator('body').getAttribute('data-seen')).not.toContain('6666');
});

test('a double tap enters nothing more', async ({ app }) => {
  const { clock, mouse } = app.page;
  // The browser's clock is paused, so the second tap counts as a double tap even on a slow machine.
  const tapTwice = async (target: Locator, opened?: Locator) => {
    await target.hover();
    await clock.pauseAt((await app.page.evaluate(() => Date.now())) + 60_000);
    for (let taps = 0; taps < 2; taps++) {
      await mouse.down();
      await mouse.up();
      await expect(app.page.locator('[aria-busy=true]')).toHaveCount(0);
      if (opened) await opened.getByRole('button').first().hover({ force: true });
    }
    await clock.resume();
  };
  await clock.install();
  // The first tap opens a dialog with a score under the finger. The second tap must not choose that score.
  await app.openRecord('player: Ann\nplayer: Ben');
  await app.tap('Score pad');
  await tapTwice(app.button('Ann, Sixes: open'), app.dialog.locator('.number-grid'));
  await tapTwice(app.button('18'));
  await expect(app.button('Ann, Sixes: 18')).toBeVisible();
  await app.tap('Score pad');
  await app.roll('11555');
  await tapTwice(app.button('Keep 555'));
  await expect(app.turnPanel.getByRole('img', { name: 'No die' })).toHaveCount(2);
  await app.openRecord(
    'rules: plain,card=[ones,twos,threes,chance]\nones=3\ntwos=6\nthrees=9\nroll-unseen, roll-unseen, 66665',
  );
  await tapTwice(app.turnPanel.getByRole('button', { name: /^Score 29/ }).last(), app.page.locator('tbody'));
  await expect(app.dialog).toHaveCount(0);
});

test('a phone in landscape shows the card beside the dice', async ({ app }) => {
  await app.page.setViewportSize({ width: 740, height: 360 });
  await app.openRecord('player: Ann\nplayer: Ben\nAnn: 11666');
  for (const part of [app.turnPanel, app.button(/^Chance/)]) await expect(part).toBeInViewport({ ratio: 0.99 });
});

test('opening a game shows the progress of solving its rules', async ({ app }) => {
  await app.openRecord('rules: slots\n11666');
  await expect(app.turnPanel).toContainText(/Solving these rules, once… \d+%/);
});

test('a quiet coach asks once whether dice were final, and then only boxes are graded', async ({ app }) => {
  await app.open();
  await app.start({ choices: ['Keeps quiet'] });
  await app.roll('33345');
  await app.tap(/^Threes: would score/);
  await app.move();
  await app.tap('Final dice');
  await expect(app.button('Threes: 9')).toBeVisible();
  await app.page.reload();
  await app.roll('66612');
  await app.tap(/^Sixes: would score/);
  await app.move();
  await expect(app.button('Sixes: 18')).toBeVisible();
  const [game] = cli('review', await app.downloadFile('Menu', 'Save a file')).games;
  expect(game.loss).toBe(0);
  expect(game.decisions).toHaveLength(2);
});

test('the roll number can be changed after the dice are entered', async ({ app }) => {
  await app.open();
  await app.roll('33345');
  for (const { label, advice } of [
    { label: 'Roll 3 of 3', advice: 'Score 9 in Threes' },
    { label: 'Roll 1 of 3', advice: 'Keep 333' },
  ]) {
    await app.page.getByLabel('Which roll').selectOption({ label });
    await expect(app.headline).toContainText(advice);
  }
});

test('a paper card is copied from the top, with its Yahtzee bonus', async ({ app }) => {
  await app.open();
  await app.tap('Fours: open', '20', 'Three of a Kind: open', '22', 'Yahtzee: open', '50');
  await expect(app.page.getByText('set the Yahtzee bonus row')).toBeVisible();
  await app.tap('Yahtzee bonus: 0', '100');
  await expect(app.page.locator('header .total')).toContainText('192');
  await app.tap('Three of a Kind: 22');
  await app.dialog.getByText('Move it to another box').click();
  await app.tap('Full House 25');
  await expect(app.page.locator('header .total')).toContainText('195');
});

test('a draw does not beat a score', async ({ app }) => {
  await app.openRecord('rules: plain,card=[sixes,chance]\nsixes=18');
  await app.tap('Menu');
  await app.dialog.getByLabel('Goal').fill('38');
  await app.tap('Beat it', 'Chance: open', '20');
  await expect(app.result).toContainText('1 short of the goal of 39');
});

test('stopping the work on one goal does not stop the next game’s goal', async ({ app }) => {
  await app.open();
  await app.roll('11666');
  await app.tap('Menu');
  await app.dialog.getByLabel('Goal').fill('250');
  await app.tap('Reach it', 'Why?');
  await app.dialog.locator('.pending', { hasText: 'the goal' }).getByRole('button', { name: 'Stop' }).click();
  await app.tap('Close');
  await expect(app.turnPanel).toContainText('The goal is stopped');
  await app.openRecord('rules: plain,card=[sixes,chance]\ngoal: 40\n11666');
  await expect(app.turnPanel).toContainText('chance of 40 or more');
});

test('Back keeps the current game, and never shows a deleted game', async ({ app }) => {
  await app.open();
  await app.tap('Fives: open', '15');
  await app.followLink('Games');
  await app.followLink('Play');
  await app.start({ rules: 'yacht' });
  await app.tap('Sixes: open', '24');
  await app.page.goBack();
  await expect(app.page.getByRole('heading', { name: 'Games' })).toBeVisible();
  await app.page.goBack();
  await expect(app.button('Sixes: 24')).toBeVisible();

  await app.followLink('Games');
  await app.followLink(/Classic Yacht/);
  await app.followLink('Resume');
  await app.followLink('Games');
  await app.followLink(/Classic Yacht/);
  await app.tap('Delete', 'Dismiss');
  await app.page.evaluate(() => history.go(-2));
  await expect(app.button('Fives: 15')).toBeVisible();
  await app.page.goBack();
  await expect(app.page.getByRole('heading', { name: 'Games' })).toBeVisible();
});

test('Back keeps the latest game after a reload on another screen', async ({ app }) => {
  await app.open();
  await app.tap('Fives: open', '15');
  await app.open('rules/yacht');
  await app.tap('Play', 'Start');
  await expect(app.dialog).toHaveCount(0);
  await app.tap('Sixes: open', '24');
  await app.followLink('Games');
  await app.page.reload();
  await expect(app.page.getByRole('heading', { name: 'Games' })).toBeVisible();
  await app.page.evaluate(() => history.go(2 - history.length));
  await expect(app.button('Sixes: 24')).toBeVisible();
});

test('Back from a link’s copy says that option has left the copy', async ({ app }) => {
  await app.open();
  await app.tap('Fives: open', '15');
  await app.followLink('Games');
  await app.followLink('Play');
  await expect(app.button('Fives: 15')).toBeVisible();
  await app.openRecord('sixes=24');
  await expect(app.button('Sixes: 24')).toBeVisible();
  await app.page.goBack();
  await expect(app.button('Fives: 15')).toBeVisible();
  await expect(app.notice).toContainText('left the copy');
});
