// Tests of the form that edits house rules, and of saving, importing and deleting them.
import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { App, holdRequests, test } from './app';

const ROLLS = 'Rolls in a turn';

async function createHouseRules(app: App): Promise<void> {
  await app.open('rules');
  await app.tap('Make your own');
}

const ruleFile = async (app: App): Promise<string> =>
  readFileSync(await app.downloadFile('Save the rule file'), 'utf8');
const inWords = (app: App) => app.page.locator('dl').first();

test('a number that is typed just before the browser’s Back is saved under the draft’s name', async ({ app }) => {
  await createHouseRules(app);
  await app.page.getByLabel(ROLLS).fill('4');
  await app.page.goBack();
  await app.followLink('house');
  await expect(app.page.getByLabel(ROLLS)).toHaveValue('4');
  await app.followLink('Back to rules');
  await expect(app.page.getByRole('link', { name: /^official/ })).toHaveCount(0);
});

test('a name and a number are saved while their field has the focus, and an invalid one is not', async ({ app }) => {
  await createHouseRules(app);
  await app.page.getByLabel('Name').fill('Friday');
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText('Friday');
  const needed = app.page.getByLabel('Upper total needed');
  await needed.clear();
  await needed.pressSequentially('15');
  await expect(inWords(app)).toContainText(/\b15\b/);
  await needed.press('0');
  await expect(app.page.getByRole('alert')).toContainText('0 to 105');
  await expect(inWords(app)).toContainText(/\b63\b/);
  await expect(needed).toHaveValue('150');
  await app.page.getByLabel('Points for the bonus').fill('47');
  await expect(inWords(app)).toContainText('47');
  await app.page.reload();
  await expect(app.page.getByLabel('Points for the bonus')).toHaveValue('47');
  await expect(needed).toHaveValue('63');
  await expect(app.page.getByLabel('Name')).toHaveValue('Friday');
});

test('house rules with a preset’s name are marked as house rules', async ({ app }) => {
  await createHouseRules(app);
  await app.page.getByLabel(ROLLS).fill('2');
  await app.page.getByLabel('Name').fill('official');
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText('official (house rules)');
  await app.tap('Play', 'Start');
  await expect(app.page.locator('header')).toContainText('official (house rules)');
});

for (const { rules, held, name } of [
  { rules: 'a preset', held: '"ask":"form"', name: 'Standard Yahtzee' },
  { rules: 'house rules', held: '"ask":"form","rules_toml"', name: 'house' },
]) {
  test(`a new game waits for the list of rules, and then selects ${rules} from the last game`, async ({ app }) => {
    await createHouseRules(app);
    await app.page.getByLabel(ROLLS).fill('2');
    await expect(inWords(app)).toContainText('2 ');
    await app.tap('Play');
    await app.dialog.getByLabel('Rules').selectOption({ label: name });
    await app.tap('Start');
    await expect(app.turnPanel).toBeVisible();
    await app.page.addInitScript(holdRequests, held);
    await app.page.reload();
    await app.tap('Menu', 'New game');
    await expect(app.dialog).toContainText('Loading the rules');
    await expect(app.button('Start')).toHaveCount(0);
    await app.page.evaluate('releaseRequests()');
    await expect(app.dialog.getByLabel('Rules').locator(':checked')).toHaveText(name);
    await expect(app.dialog).not.toContainText('as last played');
  });
}

test('a backup restores identical rules that have similar names, and only once', async ({ app }) => {
  const files = ['Cabin 2', 'Cabin'].map((name) => ({
    name: `${name}.toml`,
    mimeType: 'text/plain',
    buffer: Buffer.from(`name = "${name}"\nextends = "official"\nrolls = 4`),
  }));
  await app.open('games');
  for (const added of ['0 new games and 2 rule sets added.', '0 new games added.']) {
    await app.chooseFiles('Open records', files);
    await expect(app.notice).toHaveText(added);
  }
});

test('reversing a change restores the original rules', async ({ app }) => {
  await app.open('rules/yatzy');
  await app.tap('Change');
  const before = await ruleFile(app);
  const box = app.page.getByRole('checkbox', { name: 'Small Straight' });
  const described = app.page.getByRole('term').filter({ hasText: 'Small Straight' });
  await box.uncheck();
  await expect(described).toHaveCount(0);
  await box.check();
  await expect(described).toHaveCount(1);
  expect(await ruleFile(app)).toBe(before);

  await createHouseRules(app);
  await app.page.getByLabel('Order of the boxes').selectOption('card');
  await expect(app.page.getByRole('combobox', { name: 'Joker' })).toHaveValue('anywhere');
  await app.page.getByLabel(ROLLS).fill('2');
  await app.page.getByLabel('Order of the boxes').selectOption('any');
  await expect(app.page.getByRole('combobox', { name: 'Joker' })).toHaveValue('forced');
});

test('deleted rules can be restored after a new set has taken their name', async ({ app }) => {
  for (const rolls of ['4', '2']) {
    await createHouseRules(app);
    await app.page.getByLabel(ROLLS).fill(rolls);
    await expect(inWords(app)).toContainText(`${rolls} `);
    if (rolls === '4') await app.tap('Delete', 'Dismiss');
  }
  await app.followLink('Back to rules');
  await expect(app.page.getByRole('link', { name: 'house', exact: true })).toBeVisible();
  await app.page.reload();
  await app.page.getByText('Deleted rules').click();
  await app.tap('Restore');
  await app.followLink('house 2');
  await expect(app.page.getByLabel(ROLLS)).toHaveValue('4');
});
