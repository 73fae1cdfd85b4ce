// A game as a link. Whoever opens one gets a copy of the game, so that no link changes a game that is kept.
import { HIGHEST_TARGET, askTable, gameOf, games } from './games.svelte';
import { notices, refusal } from './notices.svelte';

/** The last key shows that nothing was cut off, since the start of a record is a record too. */
const linkTo = (record: string): string =>
  new URL(`#/open?${new URLSearchParams({ record, end: '1' })}`, location.href).href;

/** Returns the id of the copy. `target` gives a goal to a record that has none. */
export async function openLink(keys: URLSearchParams): Promise<string> {
  const record = keys.get('record');
  const target = keys.get('target');
  try {
    if (record === null || !keys.has('end')) throw new Error('its end is missing; copy the whole of it');
    if (target !== null && !(/^\d+$/.test(target) && Number(target) <= HIGHEST_TARGET)) {
      throw new Error(`its goal is not a score up to ${HIGHEST_TARGET}`);
    }
    const table = await askTable({ record, target: target === null ? null : Number(target) });
    const untouched = games.copies.find(([, game]) => game.record === table.record);
    return untouched?.[0] ?? (await games.add(gameOf(table, Date.now(), { isCopy: true })));
  } catch (error) {
    throw new Error(refusal('the link', error), { cause: error });
  }
}

/** A phone offers its own ways to send it. A page that is not served securely has neither those nor a clipboard. */
export async function shareLink(record: string): Promise<void> {
  const url = linkTo(record);
  try {
    if (navigator.share && matchMedia('(pointer: coarse)').matches) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    notices.show({ text: 'The link is copied.' });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) prompt('Copy this link:', url);
  }
}
