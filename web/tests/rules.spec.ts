// The form for house rules.
import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { App, test } from './app';

const ROLLS = 'Rolls in a turn';

async function makeOwn(app: App): Promise<void> {
  await app.open('rules');
  await app.tap('Make your own');
}

const ruleFile = async (app: App): Promise<string> => readFileSync(await app.saved('Save the rule file'), 'utf8');
const inWords = (app: App) => app.page.locator('dl').first();

test('a number that is typed before the system’s Back is saved under the draft’s name', async ({ app }) => {
  await makeOwn(app);
  await app.page.getByLabel(ROLLS).fill('4');
  await app.page.goBack();
  await app.follow('house');
  await expect(app.page.getByLabel(ROLLS)).toHaveValue('4');
  await app.follow('Back to rules');
  await expect(app.page.getByRole('link', { name: /^official/ })).toHaveCount(0);
});

test('a name and a number are kept with the cursor in their field, and a refused one is not', async ({ app }) => {
  await makeOwn(app);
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

test('house rules cannot pass as a preset', async ({ app }) => {
  await makeOwn(app);
  await app.page.getByLabel(ROLLS).fill('2');
  await app.page.getByLabel('Name').fill('official');
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText('official (house rules)');
  await app.tap('Play', 'Start');
  await expect(app.page.locator('header')).toContainText('official (house rules)');
});

test('a backup restores rules that play alike and have like names', async ({ app }) => {
  const files = ['Cabin 2', 'Cabin'].map((name) => ({
    name: `${name}.toml`,
    mimeType: 'text/plain',
    buffer: Buffer.from(`name = "${name}"\nextends = "official"\nrolls = 4`),
  }));
  await app.open('games');
  for (const added of ['0 new games and 2 rule sets added.', '0 new games added.']) {
    await app.give('Open records', files);
    await expect(app.notice).toHaveText(added);
  }
});

test('a change that is taken back leaves the rules as they were', async ({ app }) => {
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

  await makeOwn(app);
  await app.page.getByLabel('Order of the boxes').selectOption('card');
  await expect(app.page.getByRole('combobox', { name: 'Joker' })).toHaveValue('anywhere');
  await app.page.getByLabel(ROLLS).fill('2');
  await app.page.getByLabel('Order of the boxes').selectOption('any');
  await expect(app.page.getByRole('combobox', { name: 'Joker' })).toHaveValue('forced');
});

test('deleted rules come back later, beside a new set of their name', async ({ app }) => {
  for (const rolls of ['4', '2']) {
    await makeOwn(app);
    await app.page.getByLabel(ROLLS).fill(rolls);
    await expect(inWords(app)).toContainText(`${rolls} `);
    if (rolls === '4') await app.tap('Delete', 'Dismiss');
  }
  await app.follow('Back to rules');
  await expect(app.page.getByRole('link', { name: 'house', exact: true })).toBeVisible();
  await app.page.reload();
  await app.page.getByText('Deleted rules').click();
  await app.tap('Restore');
  await app.follow('house 2');
  await expect(app.page.getByLabel(ROLLS)).toHaveValue('4');
});
