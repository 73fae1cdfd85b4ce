// Prints the size and speed rows of the web app's table in docs/performance.md, each against its budget. `npm run
// bench` runs it. It asserts nothing.
import type { Browser, Page } from '@playwright/test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { App, test } from '../tests/app';
import { builtFiles } from '../tests/server';

/** Times in milliseconds from the start of the visit. */
interface Timing {
  /** When the last die was tapped. */
  tapped: number;
  /** When the frame after the advice began. */
  shown: number;
}

const VISITS = 7;
const ADVICE = /^(Keep|Score|Roll|Take)/;

const quantile = (times: number[], fraction: number): number =>
  times.toSorted((a, b) => a - b)[Math.round(fraction * (times.length - 1))] ?? NaN;

function printRow(job: string, figure: number, unit: string, budget?: number): void {
  const share = budget ? `${(figure / budget).toFixed(2)} of ${budget.toLocaleString('en')} ${unit}` : '';
  console.log(`| ${job} | ${Math.round(figure).toLocaleString('en')} ${unit} | ${share} |`);
}

/**
 * Follows the advice `adviceCount` times, or to the end of the game, with no pause before the first advice. It all runs
 * in the browser, so that Playwright adds no delay.
 */
function play(page: Page, adviceCount: number): Promise<Timing[]> {
  return page.evaluate(
    async ({ adviceCount, pattern }) => {
      const find = (selector: string) => document.querySelector<HTMLElement>(selector);
      const hasAdvice = () => RegExp(pattern).test(find('.headline')?.textContent ?? '');
      const waitUntil = async (condition: () => unknown) => {
        do await new Promise(requestAnimationFrame);
        while (!condition());
      };
      const timings: Timing[] = [];
      let seed = 1;
      let tapped = 0;
      while (timings.length < adviceCount) {
        await waitUntil(() => !find('[aria-busy=true]') && (find('.keypad') || hasAdvice() || find('.over')));
        if (find('.over')) break;
        if (hasAdvice()) {
          timings.push({ tapped, shown: performance.now() });
          if (timings.length < adviceCount) find('.dice-panel .primary')?.click();
        } else {
          if (timings.length > 0) await new Promise((resolve) => setTimeout(resolve, 100));
          tapped = performance.now();
          seed = (seed * 48271) % 0x7fffffff;
          find(`.keypad > :nth-child(${1 + (seed % 6)})`)?.click();
        }
      }
      return timings;
    },
    { adviceCount, pattern: ADVICE.source },
  );
}

async function timeToFirstAdvice(page: Page, url: string): Promise<number> {
  // The browser is still busy with opening this tab, and with closing the last.
  await page.waitForTimeout(1000);
  await page.goto(url, { waitUntil: 'commit' });
  return (await play(page, 1))[0]?.shown ?? NaN;
}

async function timeVisits(
  browser: Browser,
  url: string,
  bitsPerSecond?: number,
): Promise<{ first: number[]; later: number[] }> {
  const first: number[] = [];
  const later: number[] = [];
  while (first.length < VISITS) {
    const context = await browser.newContext();
    const page = await context.newPage();
    if (bitsPerSecond) {
      const network = { offline: false, latency: 50, downloadThroughput: bitsPerSecond / 8, uploadThroughput: -1 };
      await (await context.newCDPSession(page)).send('Network.emulateNetworkConditions', network);
    }
    first.push(await timeToFirstAdvice(page, url));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.close();
    later.push(await timeToFirstAdvice(await context.newPage(), url));
    await context.close();
  }
  return { first, later };
}

test('budgets', async ({ app, browser }) => {
  const size = (compress: (bytes: Buffer) => Buffer) =>
    [...builtFiles.values()].reduce((sum, bytes) => sum + compress(bytes).length, 0);
  printRow('every file, with Brotli', size(brotliCompressSync) / 1000, 'KB', 1000);
  printRow('every file, with gzip', size((bytes) => gzipSync(bytes, { level: 9 })) / 1000, 'KB', 1000);
  const { first, later } = await timeVisits(browser, app.url);
  printRow('first advice, first visit', quantile(first, 0.5), 'ms', 3000);
  printRow('the same at 10 Mbit/s', quantile((await timeVisits(browser, app.url, 1e7)).first, 0.5), 'ms', 3000);
  printRow('first advice, later visit', quantile(later, 0.5), 'ms', 500);
  await app.open();
  const taps = (await play(app.page, Infinity)).slice(1).map(({ tapped, shown }) => shown - tapped);
  printRow(`tap to advice, median of ${taps.length}`, quantile(taps, 0.5), 'ms', 50);
  printRow('tap to advice, slowest', quantile(taps, 1), 'ms', 50);
});

const EARLY_CARD = 'card: fives=15 fh=25 ss=30';
/** Each job opens a path or a record, and is done when an element matches `selector`. */
const SLOW_JOBS: { job: string; selector: string; path?: string; record?: string }[] = [
  { job: 'first advice in Slots', selector: '.chips .loses', record: 'rules: slots\n11666' },
  { job: "a new table's chances", selector: '.standings small', record: 'player: Ann\nplayer: Ben' },
  { job: 'the same in Yatzy', selector: '.standings small', record: 'rules: yatzy\nplayer: Ann\nplayer: Ben' },
  {
    job: 'the chances of two players at turn 5',
    selector: '.standings small',
    record: `player: Ann\n${EARLY_CARD} ch=22\nplayer: Ben\n${EARLY_CARD} ls=40`,
  },
  { job: 'every final score', selector: '.verdict strong', path: 'learn/scores' },
  { job: 'the first tip', selector: '.list', path: 'learn/tips' },
  { job: 'all twelve tips', selector: '.item >> nth=11', path: 'learn/tips' },
  { job: 'the expected scores of joker and no joker', selector: '.panel', path: 'rules/compare' },
  { job: 'their whole comparison', selector: '.list', path: 'rules/compare' },
];

for (const { job, selector, path, record } of SLOW_JOBS) {
  test(job, async ({ page, site }) => {
    const app = new App(page, site.url);
    await (record ? app.openRecord(record) : app.open(path));
    await page.locator(selector).first().waitFor({ state: 'attached' });
    printRow(`${job}, once`, await page.evaluate(() => performance.now()), 'ms');
  });
}

test('the whole Finnish solve', async ({ app }) => {
  await app.openRecord('rules: maxi-yatzy-finnish\n235666');
  await app.tap('Solve', 'Solve now');
  await app.headline.filter({ hasText: 'Keep' }).waitFor({ timeout: 0 });
  const elapsed = await app.page.evaluate(() => performance.now());
  printRow('**Solve** at the first turn of Finnish Maxi Yatzy, once', elapsed, 'ms');
});
