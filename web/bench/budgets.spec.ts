// Prints the page's table of docs/performance.md. It measures, and asserts nothing.
import type { Browser, Page } from '@playwright/test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { App, test } from '../tests/app';
import { built } from '../tests/host';

const VISITS = 7;
const ADVICE = /^(Keep|Score|Roll|Take)/;

const rank = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.round(share * (times.length - 1))] ?? NaN;

function row(job: string, figure: number, unit: string, budget?: number): void {
  const share = budget ? `${(figure / budget).toFixed(2)} of ${budget.toLocaleString('en')} ${unit}` : '';
  console.log(`| ${job} | ${Math.round(figure).toLocaleString('en')} ${unit} | ${share} |`);
}

/**
 * Plays by the advice, with no pause before the first. For each advice it returns when the last tap came and when the
 * frame after the advice began, in milliseconds from the start of the visit. It all runs in the page, so that the
 * driver adds nothing.
 */
function play(page: Page, advices: number): Promise<[tapped: number, shown: number][]> {
  return page.evaluate(
    async ([advices, pattern]) => {
      const [times, $] = [[] as [number, number][], (query: string) => document.querySelector<HTMLElement>(query)];
      const hasAdvice = () => RegExp(pattern).test($('.headline')?.textContent ?? '');
      const until = async (holds: () => unknown) => {
        do await new Promise(requestAnimationFrame);
        while (!holds());
      };
      let [seed, tapped] = [1, 0];
      while (times.length < advices) {
        await until(() => !$('[aria-busy=true]') && ($('.keypad') || hasAdvice() || $('.over')));
        if ($('.over')) break;
        if (!hasAdvice()) {
          if (times.length > 0) await new Promise((go) => setTimeout(go, 100));
          tapped = performance.now();
          $(`.keypad > :nth-child(${1 + ((seed = (seed * 48271) % 0x7fffffff) % 6)})`)?.click();
        } else if (times.push([tapped, performance.now()]) < advices) {
          $('.felt .primary')?.click();
        }
      }
      return times;
    },
    [advices, ADVICE.source] as const,
  );
}

async function visit(page: Page, url: string): Promise<number> {
  // The browser is still busy with opening this tab, and with closing the last.
  await page.waitForTimeout(1000);
  await page.goto(url, { waitUntil: 'commit' });
  return (await play(page, 1))[0]?.[1] ?? NaN;
}

async function visits(
  browser: Browser,
  url: string,
  bitsASecond?: number,
): Promise<[first: number[], later: number[]]> {
  const [first, later]: [number[], number[]] = [[], []];
  while (first.length < VISITS) {
    const context = await browser.newContext();
    const page = await context.newPage();
    if (bitsASecond) {
      const line = { offline: false, latency: 50, downloadThroughput: bitsASecond / 8, uploadThroughput: -1 };
      await (await context.newCDPSession(page)).send('Network.emulateNetworkConditions', line);
    }
    first.push(await visit(page, url));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.close();
    later.push(await visit(await context.newPage(), url));
    await context.close();
  }
  return [first, later];
}

test('budgets', async ({ app, browser }) => {
  const size = (pack: (bytes: Buffer) => Buffer) => [...built.values()].reduce((sum, it) => sum + pack(it).length, 0);
  row('every file, with Brotli', size(brotliCompressSync) / 1000, 'KB', 700);
  row('every file, with gzip', size((bytes) => gzipSync(bytes, { level: 9 })) / 1000, 'KB', 700);
  const [first, later] = await visits(browser, app.url);
  row('first advice, first visit', rank(first, 0.5), 'ms', 3000);
  row('the same at 10 Mbit/s', rank((await visits(browser, app.url, 1e7))[0], 0.5), 'ms', 3000);
  row('first advice, later visit', rank(later, 0.5), 'ms', 500);
  await app.open();
  const taps = (await play(app.page, Infinity)).slice(1).map(([tapped, shown]) => shown - tapped);
  row(`tap to advice, median of ${taps.length}`, rank(taps, 0.5), 'ms', 50);
  row('tap to advice, slowest', rank(taps, 1), 'ms', 50);
});

const EARLY = 'card: fives=15 fh=25 ss=30';
const SLOW: [job: string, path: string, sign: string, record?: string][] = [
  ['first advice in Slots', '', '.chips .loses', 'rules: slots\n11666'],
  [
    'the chances of two players at turn 5',
    '',
    '.strip small',
    `player: Ann\n${EARLY} ch=22\nplayer: Ben\n${EARLY} ls=40`,
  ],
  ['every final score', 'learn/scores', '.verdict strong'],
  ['the tips', 'learn/tips', '.list'],
  ['joker against no joker', 'rules/compare', '.panel'],
];

for (const [job, path, sign, record] of SLOW) {
  test(job, async ({ page, site }) => {
    const app = new App(page, site.url);
    await (record ? app.openRecord(record) : app.open(path));
    await page.locator(sign).first().waitFor({ state: 'attached' });
    row(`${job}, once`, await page.evaluate(() => performance.now()), 'ms');
  });
}
