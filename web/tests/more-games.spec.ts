// Tests of what Kniffel, Generala and spare rolls add to the play screen and to the form for house rules.
import { expect } from '@playwright/test';
import { cli, test } from './app';

test('a second Kniffel is advised, and scored with its bonus, under the German names', async ({ app }) => {
  await app.open();
  await app.start({ rules: 'kniffel' });
  await app.roll('44444');
  await app.move();
  await app.roll('33333');
  await expect(app.headline).toContainText('Sechser');
  await app.move();
  await expect(app.button('Sechser: 30')).toBeVisible();
  await expect(app.button('Kniffel bonus: 50')).toBeVisible();
});

test('a bonus roll is spent by a keep after the third roll, and can be corrected', async ({ app }) => {
  const card = 'sixes=24 four-of-a-kind=0 spare-rolls=1';
  const [best, saving] = cli('advise', '16666', '--roll', '3', '--rules', 'bonus-roll', '--card', card).options;
  await app.openRecord(`rules: bonus-roll\nplayer: Ann\ncard: ${card}\nroll-unseen, roll-unseen`);
  await app.roll('16666');
  expect(best.spends_spare_roll).toBe(true);
  await expect(app.headline).toContainText(/bonus roll/i);
  await app.tap('Why?');
  await expect(app.dialog).toContainText(`gains ${saving.loss.toFixed(2)} points`);
  await expect(app.dialog).toContainText('plays for Yahtzee');
  await app.page.keyboard.press('Escape');
  await app.move();
  await app.roll('6');
  await app.move();
  await app.tap('Bonus rolls: 0');
  await app.tap('1');
  await expect(app.button('Bonus rolls: 1')).toBeVisible();
});

test('a score alone is followed by the question of how many rolls it took', async ({ app }) => {
  await app.open();
  await app.start({ players: ['Ann', 'Ben'], rules: 'bonus-roll' });
  await app.tap(/Fives: open/, '15');
  await expect(app.dialog.locator('.number-grid button')).toHaveText(['1', '2', '3', '4']);
  await app.tap('4', 'Score pad');
  await expect(app.button('Ann, Bonus rolls: 0')).toBeVisible();
  await expect(app.button('Ben, Bonus rolls: 1')).toBeVisible();
});

test('Generala pays more for a hand that the first roll makes', async ({ app }) => {
  await app.open();
  await app.start({ rules: 'generala' });
  await app.roll('13456');
  await app.move();
  // No keep has been entered yet, so these may be the final dice of a longer turn.
  await app.tap('1');
  await expect(app.button('Escalera: 25')).toBeVisible();
});

test('the form adds spare rolls to house rules', async ({ app }) => {
  await app.open('rules');
  await app.tap('Make your own');
  await app.page.getByLabel('Spare rolls to start with').fill('2');
  await app.page.getByLabel('Most to spend in a turn').fill('1');
  await app.page.getByLabel('Unused rolls are saved').check();
  await expect(app.page.locator('dl').first()).toContainText('each regular roll that a turn does not use');
  const { toml } = cli('rules', await app.downloadFile('Save the rule file'));
  expect(toml).toContain('[spare_rolls]\nstart = 2\nsave = true\nper_turn = 1');
});

test('scores are kept under rules whose first turns are too large for the advice', async ({ app }) => {
  await app.openRecord('rules: yatzy,spare_rolls.save=true\nplayer: Ann\nplayer: Ben');
  await app.roll('66666');
  await expect(app.turnPanel).toContainText('Advice starts by turn');
  await app.tap(/^Yatzy: would score/);
  await app.move();
  await app.tap('1', 'Score pad');
  await expect(app.button('Ann, Spare rolls: 2')).toBeVisible();
});
