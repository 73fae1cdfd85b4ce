// The lessons. Small rules keep them quick.
import { expect } from '@playwright/test';
import { join } from 'node:path';
import { type App, REPOSITORY, cli, test } from './app';

const BOXES = ['threes', 'fives', 'sixes', 'full-house', 'yahtzee'];
const SMALL = `official,card=[${BOXES}]`;

async function addRules(app: App, name: string, more = ''): Promise<void> {
  const buffer = Buffer.from(`name = "${name}"\nextends = "official"\ncard = ${JSON.stringify(BOXES)}\n${more}`);
  await app.open('rules');
  await app.give('Open a rule file', [{ name: 'rules.toml', mimeType: 'text/plain', buffer }]);
  await expect(app.page.getByRole('heading', { name, level: 1 })).toBeVisible();
}

test('a score and the tips stand as in the terminal', async ({ app }) => {
  await addRules(app, 'small');
  await app.open('learn');
  await app.page.getByLabel('Rules').selectOption({ label: 'small' });
  await app.tap('Scores');
  await app.page.getByLabel('a good score?').fill('70');
  const { at_least } = cli('stats', '--rules', SMALL, '--score', '70');
  await expect(app.page.locator('.verdict')).toContainText(`${(100 * at_least).toFixed(1)}%`);
  await expect(app.page.getByRole('cell', { name: '99', exact: true })).toBeVisible();
  const percentiles = app.page.locator('.grid', { hasText: 'percentile' });
  expect(await percentiles.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await app.tap('Tips');
  const costs = cli('tips', '--rules', SMALL).tips.map((it: { cost: number }) => it.cost);
  await expect(app.page.locator('.item b')).toHaveText(
    costs.sort((a: number, b: number) => a - b).map((it: number) => it.toFixed(2)),
  );
  await app.page.evaluate(() => {
    const note = () => document.querySelector('.chips button:not(:has(.loses))') && (document.body.id = 'unranked');
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  await app.page.locator('.item:enabled').last().click();
  await expect(app.sheet.getByRole('button', { name: /: best$/ })).toBeVisible();
  // A move that showed before the ranking would read as the advice.
  await expect(app.page.locator('#unranked')).toHaveCount(0);
});

test('two rule sets compare as in the terminal', async ({ app }) => {
  const { rulesets, kinds } = cli('compare', SMALL, `${SMALL},rolls=4`);
  await addRules(app, 'small');
  await addRules(app, 'longer', 'rolls = 4');
  await app.open('rules/compare');
  await app.page.getByLabel('Compare').selectOption({ label: 'small' });
  await app.page.getByLabel('with').selectOption({ label: 'longer' });
  await expect(app.page.getByText(`${rulesets[1].difference.toFixed(2)} points more under longer`)).toBeVisible();
  await expect(app.page.locator('.item')).toContainText(kinds.map((it: { text: string }) => it.text));
});

test('one’s own mistakes are practised', async ({ app }) => {
  await app.open('games');
  await app.give('Open records', join(REPOSITORY, 'data/games/solo.txt'));
  await app.tap('Dismiss');
  await app.open('learn');
  await app.tap(/Your own mistakes/, 'Keep none');
  await app.sheet.locator('.felt .primary').click();
  await app.tap('Next');
  await expect(app.sheet.getByRole('heading', { name: /^Position 2 of/ })).toBeVisible();
});

for (const [length, rules] of [
  ['8', 'official'],
  ['20', 'official'],
  ['20', 'yatzy'],
] as const) {
  test(`the guide of ${length} rules to ${rules} prints on one page`, async ({ app }) => {
    await app.open('learn/guide');
    await app.page.getByLabel('Rules').selectOption(rules);
    await app.tap(length === '8' ? 'Short' : 'Long');
    const { keep_rules } = cli('guide', '--rules', rules, '--length', length);
    for (const rule of keep_rules) await expect(app.page.getByRole('article')).toContainText(rule);
    // Safari's margins, with its header and footer, are about an inch.
    const margin = { top: '1in', bottom: '1in', left: '1in', right: '1in' };
    for (const format of ['A4', 'Letter']) {
      const pages = (await app.page.pdf({ format, margin, path: test.info().outputPath(`${format}.pdf`) }))
        .toString('latin1')
        .match(/\/Type\s*\/Page\b/g);
      expect(pages, format).toHaveLength(1);
    }
  });
}

test('a slow figure shows progress, can be dropped, and holds up no advice', async ({ app }) => {
  await app.open('learn/tips');
  await expect(app.page.locator('progress[value]')).toBeVisible();
  await app.tap('Stop');
  await expect(app.page.getByText('stopped')).toBeVisible();
  await app.tap('Go on');
  await app.follow('Play');
  await app.roll('11666');
  await expect(app.headline).toContainText('Keep 666');
});

test('a tap beside a drill does not end it', async ({ app }) => {
  await app.open('learn');
  await app.tap(/Common mistakes/);
  await expect(app.sheet).toContainText('What would you do?');
  await app.sheet.getByRole('heading').click();
  await app.page.mouse.click(100, 5);
  await app.tap('Keep none');
  await expect(app.sheet).toContainText('Position 1 of');
});

test('the lessons under Slots show no request and no key', async ({ app }) => {
  await app.open('learn/guide');
  await app.page.getByLabel('Rules').selectOption({ label: 'Yahtzee Slots' });
  await expect(app.page.getByRole('alert')).toHaveText(/^There is no guide for rules with reels[\w ,;]+\.$/);
});
