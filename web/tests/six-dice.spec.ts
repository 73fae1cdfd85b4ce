// Tests of Maxi Yatzy: six dice and twenty boxes, and advice that starts when it fits in memory.
import { expect } from '@playwright/test';
import { cli, test } from './app';

const LATE_CARD =
  'ones=3 twos=8 fours=16 one-pair=12 two-pairs=22 three-pairs=24 three-of-a-kind=18 small-straight=15 ' +
  'large-straight=20 full-house=27 chance=26 spare-rolls=3';

test('scores are kept from the first turn, which says when advice will come', async ({ app }) => {
  await app.open();
  await app.start({ players: ['Ann', 'Ben'], rules: 'maxi-yatzy' });
  await expect(app.headline).toHaveText('Tap your six dice');
  await app.roll('333555');
  await expect(app.turnPanel).toContainText(/Advice starts by turn \d+/);
  await expect(app.button('Solve')).toHaveCount(0);
  await app.tap('Villa: would score 24');
  await app.move();
  await app.tap('1', 'Score pad');
  await expect(app.button('Ann, Villa: 24')).toBeVisible();
  await expect(app.button('Ann, Spare rolls: 2')).toBeVisible();
});

test('a later card gets the advice of the program', async ({ app }) => {
  const [best] = cli('advise', '235666', '--rules', 'maxi-yatzy', '--card', LATE_CARD).options;
  await app.openRecord(`rules: maxi-yatzy\nplayer: Ann\ncard: ${LATE_CARD}`);
  await app.roll('235666');
  await expect(app.headline).toContainText(best.action.replace('keep', 'Keep'));
  await app.tap('Why?');
  await expect(app.dialog).toContainText(best.expected_final.toFixed(2));
  await expect(app.dialog).toContainText('plays for');
});

test('a bot plays before the advice fits', async ({ app }) => {
  await app.openRecord('rules: maxi-yatzy\nseed: 1\nbot: Bo\nplayer: Ann');
  await expect(app.page.locator('main')).toContainText('Bo plays for the points of this turn');
});

test('the solve can be asked for, and play goes on meanwhile', async ({ app }) => {
  const rules = 'yatzy,spare_rolls.save=true';
  const [best] = cli('advise', '12666', '--rules', rules, '--card', 'yahtzee=50 spare-rolls=2').options;
  await app.openRecord(`rules: ${rules}\nplayer: Ann`);
  await app.roll('66666');
  await app.tap('Solve', 'Solve now', /^Yatzy: would score/);
  await app.move();
  await app.tap('1');
  await app.roll('12666');
  await expect(app.headline).toContainText(best.action.replace('keep', 'Keep'), { timeout: 60_000 });
});
