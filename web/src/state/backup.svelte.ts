// All the games and house rules as one zip: saved as a file, or carried into the installed app by the clipboard.
import { strFromU8, strToU8, zipSync } from 'fflate';
import { readLocal, writeLocal } from '../storage/local';
import { COPIES, download, fileName, openFiles } from './files';
import { games } from './games.svelte';
import { route } from './route.svelte';
import { ruleSets } from './rule-sets.svelte';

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
    if (!text.startsWith(PREFIX)) {
      throw new Error('the clipboard holds no games; in the browser, go to Games and tap Install the app to copy them');
    }
    await openFiles([new File([strToU8(atob(text.slice(PREFIX.length)), true).slice()], ZIP_NAME)]);
  }
}

export const backup = new Backup();
