// All the games and house rules as one zip: saved as a file, or carried into the installed app by the clipboard.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readLocal, writeLocal } from '../storage/local';
import { COPIES, download, fileName, openFiles } from './files';
import { games } from './games.svelte';
import { route } from './route.svelte';
import { ruleSets } from './rule-sets.svelte';
import { table } from './table.svelte';

const ZIP_NAME = 'yahtzee-games.zip';
/** On the clipboard, the zip follows this in Base64. */
const PREFIX = 'yahtzee-games:';

function zip(): Uint8Array<ArrayBuffer> {
  const files: Record<string, Uint8Array> = {};
  for (const [id, game] of [...games.listed, ...games.copies]) {
    files[`${game.isCopy ? COPIES : ''}${fileName(id, game)}`] = strToU8(game.record);
  }
  for (const { id, name, stated } of ruleSets.own) {
    const safeName = name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40);
    files[`rules/${safeName}-${id.slice(0, 4)}.toml`] = strToU8(stated.rules_toml ?? '');
  }
  return zipSync(files).slice();
}

/** The zip that a text holds, if it holds all of one. */
function zipFromText(text: string): Uint8Array<ArrayBuffer> | undefined {
  if (!text.startsWith(PREFIX)) return;
  try {
    const bytes = strToU8(atob(text.slice(PREFIX.length)), true).slice();
    // The zip's directory is at its end.
    unzipSync(bytes, { filter: () => false });
    return bytes;
  } catch {
    return undefined;
  }
}

class Backup {
  /** When the zip was last saved. */
  time = $state(readLocal<number>('backup'));

  get isEmpty(): boolean {
    return games.listed.length + games.copies.length + ruleSets.own.length === 0;
  }

  get gamesSince(): number {
    return games.listed.filter(([, game]) => game.changed > (this.time ?? 0)).length;
  }

  save(): void {
    download(ZIP_NAME, zip());
    this.time = Date.now();
    writeLocal('backup', this.time);
  }

  /** Safari allows the clipboard only during a tap, so nothing is awaited before it, here or in `paste`. */
  async copy(): Promise<void> {
    await navigator.clipboard.writeText(PREFIX + btoa(strFromU8(zip(), true)));
  }

  async paste(): Promise<void> {
    const text = await navigator.clipboard.readText().catch(() => undefined);
    route.go('games');
    if (text === undefined) throw new Error('pasting was not allowed; tap Paste my games, and then Paste');
    const bytes = zipFromText(text);
    if (!bytes) {
      throw new Error(
        'the clipboard holds no whole copy of your games; in the browser, tap Install the app to make one',
      );
    }
    await openFiles([new File([bytes], ZIP_NAME)]);
    if (!table.view?.is_begun) await table.open(games.latest);
  }
}

export const backup = new Backup();
