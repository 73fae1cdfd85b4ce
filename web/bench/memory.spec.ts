// Prints the memory rows of the web app's table in docs/performance.md. `npm run bench` runs it. It asserts nothing.
import { test } from '../tests/webdriver';

test.use({ browserEngine: 'WebKit without compositing' });

for (const rules of ['official', 'yatzy', 'slots']) {
  test(`the memory of ${rules}`, async ({ webDriverApp: app }) => {
    const printRow = (job: string) => console.log(`| ${job} | ${Math.round(app.peakMegabytes())} MB |`);
    await app.driver.get(app.url);
    await app.shows('expect');
    printRow('the first screen');
    await app.openRecord(`rules: ${rules}\nplayer: Ann\nplayer: Ben`);
    await app.shows(rules === 'slots' ? 'will show by turn' : '50% to win');
    if (rules !== 'slots') printRow(`a new table's chances under ${rules}`);
    await app.playUntil('Game over', 1);
    await app.tap('Review');
    await app.shows(/Boxes against par|Go on/);
    printRow(`a game of two under ${rules}, and its review`);
    if (rules !== 'slots') return;
    await app.tap('Rank it');
    await app.shows(/% of best-played/);
    printRow('ranking its score');
  });
}
