// Tests of the learn screen and the comparison of rules. Several use a card of five boxes, which is quick to solve.
import { expect } from '@playwright/test';
import { join } from 'node:path';
import { type App, REPOSITORY, cli, holdRequests, test } from './app';

const BOXES = ['threes', 'fives', 'sixes', 'full-house', 'yahtzee'];
const SMALL = `official,card=[${BOXES}]`;

async function addRules(app: App, name: string, more = ''): Promise<void> {
  const buffer = Buffer.from(`name = "${name}"\nextends = "official"\ncard = ${JSON.stringify(BOXES)}\n${more}`);
  await app.open('rules');
  await app.chooseFiles('Open a rule file', [{ name: 'rules.toml', mimeType: 'text/plain', buffer }]);
  await expect(app.page.getByRole('heading', { name, level: 1 })).toBeVisible();
}

test('the rank of a score and the costs of the tips match the command line', async ({ app }) => {
  await addRules(app, 'small');
  await app.open('learn');
  await app.page.getByLabel('Rules').selectOption({ label: 'small' });
  await app.tap('Scores');
  await app.page.getByLabel('a good score?').fill('70');
  const { at_least } = cli('stats', '--rules', SMALL, '--score', '70');
  await expect(app.page.locator('.verdict')).toContainText(`${(100 * at_least).toFixed(1)}%`);
  await expect(app.page.getByRole('cell', { name: '99', exact: true })).toBeVisible();
  const percentiles = app.page.locator('.grid', { hasText: 'percentile' });
  expect(await percentiles.evaluate((grid) => grid.scrollWidth - grid.clientWidth)).toBe(0);
  await app.tap('Tips');
  const costs = cli('tips', '--rules', SMALL).tips.map((tip: { cost: number }) => tip.cost);
  await expect(app.page.locator('.item b')).toHaveText(
    costs.sort((a: number, b: number) => a - b).map((cost: number) => cost.toFixed(2)),
  );
  await app.page.evaluate(() => {
    const markIfUnranked = () => {
      if (document.querySelector('.chips button:not(:has(.loses))')) document.body.id = 'unranked';
    };
    new MutationObserver(markIfUnranked).observe(document.body, { subtree: true, childList: true });
  });
  await app.page.locator('.item:enabled').last().click();
  await expect(app.dialog.getByRole('button', { name: /: best$/ })).toBeVisible();
  // A move that was shown before the ranking came would have looked like advice.
  await expect(app.page.locator('#unranked')).toHaveCount(0);
});

test('the comparison of two rule sets matches the command line', async ({ app }) => {
  const { rulesets, kinds } = cli('compare', SMALL, `${SMALL},rolls=4`);
  await addRules(app, 'small');
  await addRules(app, 'longer', 'rolls = 4');
  await app.open('rules/compare');
  await app.page.getByLabel('Compare').selectOption({ label: 'small' });
  await app.page.getByLabel('with').selectOption({ label: 'longer' });
  await expect(app.page.getByText(`${rulesets[1].difference.toFixed(2)} points more under longer`)).toBeVisible();
  await expect(app.page.locator('.item')).toContainText(kinds.map((kind: { text: string }) => kind.text));
});

test('a comparison shows the expected scores while the rest is computed', async ({ app }) => {
  const { rulesets, kinds } = cli('compare', SMALL, `${SMALL},rolls=4`);
  const cell = (figure: number) => app.page.getByRole('cell', { name: figure.toFixed(2), exact: true });
  await app.page.addInitScript(holdRequests, '^(?!.*scores_only).*"ask":"compare"');
  await addRules(app, 'small');
  await addRules(app, 'longer', 'rolls = 4');
  await app.open('rules/compare');
  // The held request of the first choice does not delay the scores of the second.
  await expect(app.page.getByText('Finding where play differs…')).toBeVisible();
  await app.page.getByLabel('Compare').selectOption({ label: 'small' });
  await expect(app.page.getByText('Compared with small')).toBeVisible();
  await expect(cell(rulesets[1].expected_final)).toBeVisible();
  await expect(app.page.getByText('Finding where play differs…')).toBeVisible();
  await expect(cell(rulesets[1].sd)).toHaveCount(0);
  await app.tap('Stop');
  await expect(cell(rulesets[1].expected_final)).toBeVisible();
  await app.page.evaluate('releaseRequests()');
  await app.tap('Go on');
  await expect(cell(rulesets[1].sd)).toBeVisible();
  await expect(app.page.locator('.item')).toContainText(kinds.map((kind: { text: string }) => kind.text));
  await expect(app.page.locator('.panel')).toHaveCount(1);
  await expect(app.page.locator('progress')).toHaveCount(0);
});

test('a Slots player can place a score', async ({ app }) => {
  test.slow();
  await app.open('learn');
  await app.page.getByLabel('Rules').selectOption({ label: 'Yahtzee Slots' });
  await app.tap('Scores');
  const { at_least } = cli('stats', '--rules', 'slots', '--score', '231');
  await expect(app.page.locator('.verdict')).toContainText(`${(100 * at_least).toFixed(1)}%`, { timeout: 240_000 });
});

test('the tips appear one by one, and all at once when they are stored', async ({ app }) => {
  const count = cli('tips', '--rules', SMALL).tips.length;
  const tips = app.page.locator('.item');
  await app.page.addInitScript(holdRequests, '"first":3');
  await addRules(app, 'small');
  await app.open('learn');
  await app.page.getByLabel('Rules').selectOption({ label: 'small' });
  await app.tap('Tips');
  await expect(app.page.getByText(`Pricing tip 3 of ${count}…`)).toBeVisible();
  await expect(app.page.locator('progress')).toHaveJSProperty('value', 2 / count);
  await expect(tips).toHaveCount(2);
  await app.tap('Stop');
  await expect(app.page.getByText(`Pricing tip 3 of ${count}: stopped`)).toBeVisible();
  await expect(tips).toHaveCount(2);
  await app.page.evaluate('releaseRequests()');
  await app.tap('Go on');
  await expect(tips).toHaveCount(count);
  await expect(app.page.locator('progress')).toHaveCount(0);

  // Only the first request gets through, and its reply has every tip.
  await app.tap('Practice');
  await app.page.evaluate(holdRequests, '"first":2');
  await app.tap('Tips');
  await expect(tips).toHaveCount(count);
});

test('a drill can use the player’s own mistakes', async ({ app }) => {
  await app.open('games');
  await app.chooseFiles('Open records', join(REPOSITORY, 'data/games/solo.txt'));
  await app.tap('Dismiss');
  await app.open('learn');
  await app.tap(/Your own mistakes/, 'Keep none');
  await app.dialog.locator('.dice-panel .primary').click();
  await app.tap('Next');
  await expect(app.dialog.getByRole('heading', { name: /^Position 2 of/ })).toBeVisible();
});

for (const { length, rules } of [
  { length: '8', rules: 'official' },
  { length: '20', rules: 'official' },
  { length: '20', rules: 'yatzy' },
]) {
  test(`the guide of ${length} rules to ${rules} prints on one page`, async ({ app }) => {
    await app.open('learn/guide');
    await app.page.getByLabel('Rules').selectOption(rules);
    await app.tap(length === '8' ? 'Short' : 'Long');
    const { keep_rules } = cli('guide', '--rules', rules, '--length', length);
    for (const rule of keep_rules) await expect(app.page.getByRole('article')).toContainText(rule);
    // Safari's margins, with its header and footer, are about an inch.
    const margin = { top: '1in', bottom: '1in', left: '1in', right: '1in' };
    for (const format of ['A4', 'Letter']) {
      const pdf = await app.page.pdf({ format, margin, path: test.info().outputPath(`${format}.pdf`) });
      const pages = pdf.toString('latin1').match(/\/Type\s*\/Page\b/g);
      expect(pages, format).toHaveLength(1);
    }
  });
}

test('a slow analysis shows progress, can be stopped, and does not delay advice', async ({ app }) => {
  await app.open('learn/tips');
  await expect(app.page.locator('progress[value]')).toBeVisible();
  await app.tap('Stop');
  await expect(app.page.getByText('stopped')).toBeVisible();
  await app.tap('Go on');
  await app.followLink('Play');
  await app.roll('11666');
  await expect(app.headline).toContainText('Keep 666');
});

test('a tap outside a drill does not close it', async ({ app }) => {
  await app.open('learn');
  await app.tap(/Common mistakes/);
  await expect(app.dialog).toContainText('What would you do?');
  await app.dialog.getByRole('heading').click();
  await app.page.mouse.click(100, 5);
  await app.tap('Keep none');
  await expect(app.dialog).toContainText('Position 1 of');
});

test('the guide’s error under Slots is plain text, without a request or a key', async ({ app }) => {
  await app.open('learn/guide');
  await app.page.getByLabel('Rules').selectOption({ label: 'Yahtzee Slots' });
  await expect(app.page.getByRole('alert')).toHaveText(/^There is no guide for rules with reels[\w ,;]+\.$/);
});
