// Tests of importing and exporting records, rule files, backups and links.
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, REPOSITORY, cli, test } from './app';

const sample = (name: string): string => join(REPOSITORY, `data/games/${name}.txt`);
const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'text/plain' });

test('an imported record has the command line’s review, and a mistake can be tried again', async ({ app }) => {
  const [game] = cli('review', sample('solo')).games;
  await app.open('games');
  await app.chooseFiles('Open records', sample('solo'));
  await app.tap('Dismiss');
  await app.followLink(/Standard Yahtzee/);
  const figures = [game.par, Math.abs(game.luck), game.loss].map((figure) => figure.toFixed(1));
  await expect(app.page.getByRole('definition')).toContainText([...figures, String(game.final)]);
  await app.page.getByRole('button', { name: /lost/ }).first().click();
  await expect(app.dialog).toContainText('What would you do?');
});

test('the habits include only finished games', async ({ app }) => {
  const [game] = cli('review', sample('solo')).games;
  await app.open('games');
  await app.chooseFiles('Open records', [
    file('begun.txt', Buffer.from('fives=15')),
    file('solo.txt', readFileSync(sample('solo'))),
  ]);
  await app.tap('Dismiss');
  await app.open('games/all');
  await expect(app.page.getByRole('definition').last()).toHaveText(String(game.final));
});

test('all games are exported as a zip, and importing it adds no duplicates', async ({ app }) => {
  const names = ['solo', 'table', 'slots'];
  await app.open('games');
  await app.chooseFiles('Open records', names.map(sample));
  await expect(app.notice).toContainText('3 new games');
  const zip = await app.downloadFile('Dismiss', 'Save all as a zip');
  const finals = (paths: string[]) =>
    cli('review', '--points', ...paths).games.map((game: { final: number }) => game.final);
  const paths = Object.entries(unzipSync(readFileSync(zip))).map(([name, bytes]) => {
    writeFileSync(test.info().outputPath(name), bytes);
    return test.info().outputPath(name);
  });
  expect(finals(paths).sort()).toEqual(finals(names.map(sample)).sort());
  await app.chooseFiles('Open records', zip);
  await expect(app.notice).toContainText('0 new games');
});

test('a record opens in common encodings, and a bad file is reported by name and changes nothing', async ({ app }) => {
  const record = 'player: Zoë\r\nplayer: Ben\r\nZoë: fíves=15\r\n';
  await app.open('games');
  await app.chooseFiles('Open records', [
    file('wide.txt', Buffer.from(`\ufeff${record}`, 'utf16le')),
    file('old.txt', Buffer.from(record, 'latin1')),
    file('apart.txt', Buffer.from(record.replace('fí', 'ｆi\u0301'))),
  ]);
  await expect(app.notice).toHaveText('1 new game added.');
  for (const { name, text, cause } of [
    { name: 'wrong.txt', text: 'fives=15\nfives=16', cause: 'line 2' },
    { name: 'huge.txt', text: '#'.repeat(70_000), cause: '64 KiB' },
    { name: 'broken.zip', text: 'PK', cause: 'zip' },
  ]) {
    await app.tap('Dismiss');
    await app.chooseFiles('Open records', [file(name, Buffer.from(text))]);
    await expect(app.notice).toContainText(new RegExp(`Could not open ${name}.*${cause}`, 'is'));
  }
  await expect(app.page.getByRole('link', { name: /^Zoë 15/ })).toHaveCount(1);
});

test('a damaged link shows an error and keeps the current game', async ({ app }) => {
  await app.open();
  await app.tap(/Fives: open/, '15');
  const goals = ['x', '5001'].map((target) => `record=&target=${target}&end=1`);
  for (const query of ['record=fives%3D15%0A123', 'record=%3Cb%3E%&end=1', ...goals]) {
    await app.open(`open?${query}`);
    await expect(app.notice).toContainText('Could not open the link.');
    await app.tap('Dismiss');
    await expect(app.button('Fives: 15')).toBeVisible();
  }
});

test('house rules from the form give the same numbers as their file on the command line', async ({ app }) => {
  await app.open('rules');
  await app.tap('Make your own');
  const rolls = app.page.getByLabel('Rolls in a turn');
  await rolls.fill('0');
  await rolls.blur();
  await expect(app.page.getByRole('alert')).toContainText('1 to 10');
  await expect(rolls).toHaveValue('0');
  await rolls.fill('2');
  await expect(app.page.getByRole('alert')).toHaveCount(0);
  await rolls.blur();
  await app.page.getByRole('checkbox', { name: 'Chance' }).uncheck();
  await expect(app.page.getByRole('term').filter({ hasText: 'Chance' })).toHaveCount(0);
  const path = await app.downloadFile('Save the rule file');
  const { expected_final } = cli('expect', '--rules', path);
  expect(expected_final).toBe(cli('expect', '--rules', `${path},rolls=2`).expected_final);
  await app.open('rules');
  await app.chooseFiles('Open a rule file', [file('bad.toml', Buffer.from('rols = 4'))]);
  await expect(app.notice).toContainText(/Could not open bad.toml.*rolls/s);
  await app.tap('Dismiss');
  await app.chooseFiles('Open a rule file', path);
  await app.tap('Play', 'Start');
  await expect(app.page.getByText(`house 2 · expect ${expected_final.toFixed(1)}`)).toBeVisible();
});

test('house rules are saved at their first change, and then become the default comparison', async ({ app }) => {
  const house = app.page.getByRole('link', { name: /^house/ });
  await app.open('rules');
  await app.tap('Make your own');
  await app.followLink('Back to rules');
  await expect(app.button('Make your own')).toBeVisible();
  await expect(house).toHaveCount(0);
  await app.tap('Make your own');
  await app.page.getByLabel('Rolls in a turn').fill('2');
  await app.followLink('Back to rules');
  await expect(house).toHaveText('house');
  await app.followLink('What is a rule worth?');
  await expect(app.page.getByLabel('with').locator(':checked')).toHaveText('house');
});

test('a link opens a copy, which changes no saved game and is not opened at launch', async ({ app }) => {
  await app.open();
  await app.tap(/Fives: open/, '15');
  const [own] = await app.storedGames();
  await app.openRecord(own?.record ?? '');
  await expect(app.page.getByText('This is a copy')).toBeVisible();
  await app.tap(/Sixes: open/, '24');
  await app.page.reload();
  await expect(app.button('Sixes: 24')).toBeVisible();
  expect((await app.storedGames()).filter((game) => !game.isCopy)).toEqual([own]);
  const launched = new App(await app.page.context().newPage(), app.url);
  await launched.open();
  await expect(launched.button('Fives: 15')).toBeVisible();
  await expect(launched.button('Sixes: open')).toBeVisible();
  await app.tap('Menu', 'Keep as my game');
  await expect(app.notice).toContainText('one of your games');
});

test('a backup restores dates, goals and house rules, and a second import changes nothing', async ({
  app,
  browser,
}) => {
  const rules = 'rules: plain,card=[sixes,chance]';
  const played = [
    file('b.txt', Buffer.from(`date: 2026-03-01\n${rules}\ngoal: 45\nsixes=18\n45566 keep 66, 66612 score chance`)),
    // A record of format 1 or 2 has no date, so the name of its file dates it.
    file(
      'yahtzee-2026-01-15-12-00-00-k3v9.txt',
      Buffer.from(`${rules}\nsixes=6\n66666 keep none, 11113 keep none, 11112 score chance`),
    ),
    file('ours.toml', Buffer.from('name = "Ours"\nextends = "official"\nrolls = 4')),
  ];
  await app.open('games');
  await app.chooseFiles('Open records', played);
  await expect(app.notice).toContainText('2 new games and 1 rule set added');
  const zip = await app.downloadFile('Dismiss', 'Save all as a zip');

  const other = new App(await browser.newPage(), app.url);
  await other.open('games');
  for (const { files, added } of [
    { files: zip, added: '2 new games and 1 rule set added' },
    { files: played, added: '0 new games added' },
  ]) {
    await other.chooseFiles('Open records', files);
    await expect(other.notice).toContainText(added);
    await other.tap('Dismiss');
    await expect(other.page.locator('.item small')).toContainText(['Mar 1, 2026', 'Jan 15, 2026']);
  }
  const records = async (device: App) => (await device.storedGames()).map((game) => game.record).sort();
  expect(await records(other)).toEqual(await records(app));
  const paths = (await records(other)).reverse().map((record, index) => {
    writeFileSync(test.info().outputPath(`${index}.txt`), record);
    return test.info().outputPath(`${index}.txt`);
  });
  const { games, totals } = cli('review', ...paths);
  expect(games[0].chance_loss).not.toBeNull();
  expect(totals[0].trend).toBeLessThan(0);
  await other.followLink('Habits and trend');
  await expect(other.page.getByText(`lost ${games[1].loss.toFixed(1)} a game in the earlier half`)).toBeVisible();
  await other.open('rules');
  await expect(other.page.getByRole('link', { name: /^Ours/ })).toHaveCount(1);
  await other.page.close();
});

test('an older version of a game is imported as a copy, once', async ({ app }) => {
  await app.open();
  await app.tap('Ones: open', '3');
  await app.open('games');
  const zip = await app.downloadFile('Save all as a zip');
  await app.open();
  await app.tap('Ones: 3', '4');
  await app.open('games');
  for (const text of ['0 new games added. 1 game went under Copies', /0 new games added\.\s*$/]) {
    await app.chooseFiles('Open records', zip);
    await expect(app.notice).toContainText(text);
    await app.tap('Dismiss');
  }
  const games = (await app.storedGames()).map((game) => [/^score (.*)/m.exec(game.record)?.[1], game.isCopy]);
  expect(games.sort()).toEqual([
    ['ones=3', true],
    ['ones=4', false],
  ]);
});

test('games are grouped by the content of their rules, and practice uses one player’s mistakes', async ({ app }) => {
  const small = 'plain,card=[sixes,chance]';
  const records = [
    `rules: ${small},name=Ours\nsixes=6\nchance=9`,
    `rules: ${small},name=Mine\nsixes=6\nchance=10`,
    `rules: ${small},rolls=2,name=Mine\nsixes=6\nchance=11`,
    'rules: official,name=Friday\nAnn: 66666 score ones\nBen: 12345 score twos',
  ];
  await app.open('games');
  await app.chooseFiles(
    'Open records',
    records.map((text, day) => file(`${day}.txt`, Buffer.from(`date: 2026-01-0${day + 1}\n${text}`))),
  );
  await app.tap('Dismiss');
  await app.followLink('Habits and trend');
  await expect(app.page.getByRole('group', { name: 'Rules' }).getByRole('button')).toHaveText(['Mine', 'Mine (2)']);
  await app.tap('Mine (2)');
  await expect(app.page.getByRole('definition').last()).toHaveText('15.5');
  await app.open('learn');
  await app.page.getByLabel('You are').selectOption('Ben');
  await app.tap(/Your own mistakes/);
  await expect(app.dialog.getByRole('heading', { name: 'Position 1 of 1' })).toBeVisible();
  await expect(app.dialog.getByRole('button', { name: 'Large Straight: would score 40' })).toBeVisible();
});
