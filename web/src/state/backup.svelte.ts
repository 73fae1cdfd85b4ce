// Backs up all the games and house rules as one zip. `backup.save` downloads it as a file. `backup.copy` and
// `backup.paste` carry it through the clipboard from Safari to the installed app, which has separate storage.
// `openFiles` restores it.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readLocal, writeLocal } from '../storage/local';
import { currentGame } from './current-game.svelte';
import { COPIES_FOLDER, download, fileName, openFiles } from './files';
import { route } from './route.svelte';
import { ruleSets } from './rule-sets.svelte';
import { savedGames } from './saved-games.svelte';

const ZIP_NAME = 'yahtzee-games.zip';
/** The clipboard holds this prefix and then the zip in Base64. */
const CLIPBOARD_PREFIX = 'yahtzee-games:';

function buildZip(): Uint8Array<ArrayBuffer> {
  const files: Record<string, Uint8Array> = {};
  for (const { id, game } of [...savedGames.begun, ...savedGames.copies]) {
    files[`${game.isCopy ? COPIES_FOLDER : ''}${fileName(id, game)}`] = strToU8(game.record);
  }
  for (const { id, name, stated } of ruleSets.houseRules) {
    const safeName = name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40);
    files[`rules/${safeName}-${id.slice(0, 4)}.toml`] = strToU8(stated.rules_toml ?? '');
  }
  return zipSync(files).slice();
}

/** Returns `undefined` unless the text holds a complete zip. */
function zipFromText(text: string): Uint8Array<ArrayBuffer> | undefined {
  if (!text.startsWith(CLIPBOARD_PREFIX)) return;
  try {
    const bytes = strToU8(atob(text.slice(CLIPBOARD_PREFIX.length)), true).slice();
    // A zip's directory is at its end, so this throws if the text is truncated.
    unzipSync(bytes, { filter: () => false });
    return bytes;
  } catch {
    return undefined;
  }
}

class Backup {
  /** When the zip was last saved. */
  savedAt = $state(readLocal<number>('backup'));

  get isEmpty(): boolean {
    return savedGames.begun.length + savedGames.copies.length + ruleSets.houseRules.length === 0;
  }

  get gamesChangedSince(): number {
    return savedGames.begun.filter(({ game }) => game.changed > (this.savedAt ?? 0)).length;
  }

  save(): void {
    download(ZIP_NAME, buildZip());
    this.savedAt = Date.now();
    writeLocal('backup', this.savedAt);
  }

  /** Safari allows clipboard access only during a tap, so `copy` and `paste` await nothing before they use it. */
  async copy(): Promise<void> {
    await navigator.clipboard.writeText(CLIPBOARD_PREFIX + btoa(strFromU8(buildZip(), true)));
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
    if (!currentGame.view?.is_begun) await currentGame.open(savedGames.lastPlayedId);
  }
}

export const backup = new Backup();
