// One history, and no write from a stale view.
import { type Page, expect } from '@playwright/test';
import { type App, test } from './app';

const CONFLICT = 'Another tab has changed this game';
const CLOSED = 'The game changed while that sheet was open';

/** Holds back the requests that play a bot's turn, until the page calls `releaseBots`. */
function holdBots(): void {
  const send = Worker.prototype.postMessage as (message: unknown) => void;
  let held: (() => void)[] | undefined = [];
  Worker.prototype.postMessage = function (message: { input: unknown }) {
    const playsBots = /"ask":"table"/.test(`${message.input}`) && !/defer_bots/.test(`${message.input}`);
    if (playsBots && held) held.push(() => send.call(this, message));
    else send.call(this, message);
  };
  const releaseBots = () => {
    held?.forEach((release) => release());
    held = undefined;
  };
  Object.assign(window, { releaseBots });
}

/** While `isMuted` is set, this tab tells no other of its writes. So a phone misses them in a tab that it has frozen. */
function mutable(): void {
  const send = BroadcastChannel.prototype.postMessage;
  BroadcastChannel.prototype.postMessage = function (message: unknown) {
    if (!('isMuted' in window && window.isMuted)) send.call(this, message);
  };
}

const mute = (page: Page, isMuted: boolean) =>
  page.evaluate((isMuted) => void Object.assign(window, { isMuted }), isMuted);

/** Taps without waiting for a bot. */
async function tapNow(app: App, ...names: (string | RegExp)[]): Promise<void> {
  for (const name of names) await app.button(name).first().click();
}

test('undo takes back a correction after a reload, and redo outlasts one too', async ({ app }) => {
  await app.open();
  await app.tap('Three of a Kind: open', '22', 'Ones: open', '3', 'Three of a Kind: 22', '9');
  await app.page.reload();
  await app.tap('Undo');
  await expect(app.page.getByText('Took back the correction of Three of a Kind')).toBeVisible();
  await expect(app.button('Three of a Kind: 22')).toBeVisible();
  await expect(app.button('Ones: 3')).toBeVisible();
  const other = await app.secondTab();
  await other.tap('Redo');
  await expect(app.button('Three of a Kind: 9')).toBeVisible();
});

for (const hears of [true, false]) {
  test(`a correction outlasts a bot’s pending step in a tab that ${hears ? 'hears' : 'misses'} it`, async ({
    app,
    context,
  }) => {
    await context.addInitScript(holdBots);
    await context.addInitScript(mutable);
    await app.open();
    await app.start({ players: ['Ann', 'Hal=optimal'], rules: 'slots' });
    const other = await app.secondTab();
    await tapNow(app, 'Sixes: open', '24');
    await expect(app.headline).toHaveText('Hal is playing…');
    await expect(app.button('Sixes: 24')).toBeVisible();
    await mute(other.page, !hears);
    await tapNow(other, 'Sixes: 24', '18');
    await expect(other.button('Sixes: 18')).toBeVisible();
    await app.page.evaluate('releaseBots()');
    await app.settled();
    await tapNow(app, 'Fives: open', '15');
    await expect(app.sheet).toHaveCount(0);
    await app.settled();
    const [game, ...others] = await app.storedGames();
    expect(others).toEqual([]);
    expect(game?.record).toMatch(/\nAnn: score sixes=18\nHal: .*\nAnn: score fives=15\nHal: /);
  });
}

test('while a bot thinks a player joins at once, and dice are visibly refused', async ({ app }) => {
  await app.page.addInitScript(holdBots);
  await app.open();
  await app.start({ players: ['Ann', 'Hal=greedy'] });
  await tapNow(app, 'Sixes: open', '24', 'Menu');
  await app.sheet.getByLabel('New player', { exact: true }).fill('Cy');
  await tapNow(app, 'Add');
  await expect(app.page.getByText('Cy joins.')).toBeVisible();
  await app.page.keyboard.press('6');
  await expect(app.notice).toContainText('Hal is still playing');
  await app.page.evaluate('releaseBots()');
  await expect(app.page.getByRole('heading', { level: 1 })).toContainText('Cy');
});

test('a sheet that was opened before a change enters nothing', async ({ app }) => {
  await app.open();
  await app.tap('Ones: open', '3');
  const other = await app.secondTab();
  await app.tap('Fives: open');
  await other.tap('Fives: open', '10');
  await expect(app.notice).toContainText(CLOSED);
  await expect(app.sheet).toHaveCount(0);
  await expect(app.button('Fives: 10')).toBeVisible();
});

type Card = Record<string, number>;

/** The game as its players mean it: the card after each entry that is in force, and after each that is undone. */
class Model {
  done: Card[] = [];
  undone: Card[] = [];

  get card(): Card {
    return this.done.at(-1) ?? {};
  }

  write(box: string, score: number): void {
    if (this.card[box] === score) return;
    this.done.push({ ...this.card, [box]: score });
    this.undone = [];
  }

  undo(): void {
    this.undone.push(...this.done.splice(-1));
  }

  redo(): void {
    this.done.push(...this.undone.splice(-1));
  }
}

const UPPER = ['Ones', 'Twos', 'Threes', 'Fours', 'Fives', 'Sixes'];

async function storedCard(app: App): Promise<Card> {
  const [game, ...others] = await app.storedGames();
  expect(others).toEqual([]);
  const scores = [...(game?.record ?? '').matchAll(/^score (\w+)=(\d+)$/gm)];
  return Object.fromEntries(scores.map(([, box, score]) => [box, Number(score)]));
}

/** Waits for a tab's last action, and returns whether the tab reports that it lost. */
async function hasLost(app: App): Promise<boolean> {
  await app.settled();
  const text = await app.notice.innerText();
  await app.page.evaluate(() =>
    document.querySelectorAll<HTMLElement>('[aria-label=Dismiss]').forEach((it) => it.click()),
  );
  return text.includes(CONFLICT) || text.includes(CLOSED);
}

/** Clicks at once, and returns whether there was such a button. Another tab may take it away at any moment. */
const clickIfThere = (app: App, text: string): Promise<boolean> =>
  app.page.evaluate((text) => {
    const buttons = [...document.querySelectorAll('button')].filter((it) => !it.disabled);
    const button = buttons.find((it) => (it.ariaLabel ?? it.innerText).trim() === text);
    button?.click();
    return !!button;
  }, text);

/** Opens the sheet of a box. Returns once it shows its scores, or has been closed by a change. */
async function openBox({ page }: App, name: string): Promise<void> {
  await page.getByRole('button', { name: new RegExp(`^${name}: `) }).dispatchEvent('click');
  await page.waitForFunction(() => !document.querySelector('dialog') || document.querySelector('dialog .scores'));
}

for (const seed of [1, 2, 3, 4]) {
  test(`any mix of two tabs stores each confirmed entry or reports the conflict, seed ${seed}`, async ({
    app,
    context,
  }) => {
    let state = seed * 7919;
    const random = (among: number): number => (state = (state * 48271) % 0x7fffffff) % among;
    await context.addInitScript(mutable);
    await app.open();
    await app.tap('Ones: open', '1');
    const tabs = [app, await app.secondTab()];
    const model = new Model();
    model.write('ones', 1);
    const outcomes = { confirmed: 0, lost: 0 };

    const attempt = async (tab: App, button: string, apply: () => void): Promise<void> => {
      const isClicked = await clickIfThere(tab, button);
      if (await hasLost(tab)) outcomes.lost++;
      else if (isClicked) {
        outcomes.confirmed++;
        apply();
      }
    };
    /** Opens a sheet, and returns what taps a score in it. */
    const entry = async (tab: App, face: number): Promise<() => Promise<void>> => {
      const name = UPPER[face - 1] ?? '';
      const score = face * random(5);
      await openBox(tab, name);
      return () => attempt(tab, `${score}`, () => model.write(name.toLowerCase(), score));
    };

    for (let step = 0; step < 60; step++) {
      const [tab = app, rival = app] = random(2) ? tabs : tabs.toReversed();
      await mute(tab.page, random(3) === 0);
      const kind = random(10);
      const face = 1 + random(5);
      if (kind < 4) await entry(tab, face).then((tap) => tap());
      else if (kind < 6) await attempt(tab, 'Undo', () => model.undo());
      else if (kind < 7) await attempt(tab, 'Redo', () => model.redo());
      else if (kind < 8) await tab.page.reload().then(() => expect(tab.dock).toBeVisible());
      else await Promise.all([await entry(tab, face), await entry(rival, face + 1)].map((tap) => tap()));
      expect(await storedCard(tab), `step ${step}`).toEqual(model.card);
    }
    expect(Math.min(outcomes.confirmed, outcomes.lost)).toBeGreaterThan(2);
  });
}
