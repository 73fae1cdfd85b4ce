// Shares a game as a link that holds its record. `shareLink` sends or copies the link, and the play screen calls
// `openLink` when the URL is one. A link always opens as a copy, so it cannot change a saved game.
import { cannotOpenMessage, notices } from './notices.svelte';
import { MAX_GOAL, requestStep, savedGames, toSavedGame } from './saved-games.svelte';

/** The `end` parameter shows that the link is complete. It is needed because a truncated record is still valid. */
const linkTo = (record: string): string =>
  new URL(`#/open?${new URLSearchParams({ record, end: '1' })}`, location.href).href;

/** Returns the id of the copy. The `target` parameter sets a goal for a record that has none. */
export async function openLink(parameters: URLSearchParams): Promise<string> {
  const record = parameters.get('record');
  const target = parameters.get('target');
  try {
    if (record === null || !parameters.has('end')) throw new Error('its end is missing; copy the whole of it');
    if (target !== null && !(/^\d+$/.test(target) && Number(target) <= MAX_GOAL)) {
      throw new Error(`its goal is not a score up to ${MAX_GOAL}`);
    }
    const view = await requestStep({ record, target: target === null ? null : Number(target) });
    const identicalCopy = savedGames.copies.find(({ game }) => game.record === view.record);
    if (identicalCopy) return identicalCopy.id;
    return await savedGames.add(toSavedGame(view, Date.now(), { isCopy: true }));
  } catch (error) {
    throw new Error(cannotOpenMessage('the link', error), { cause: error });
  }
}

/** Uses a phone's share menu, or else the clipboard. Without HTTPS neither exists, so a prompt shows the link. */
export async function shareLink(record: string): Promise<void> {
  const url = linkTo(record);
  try {
    if (navigator.share && matchMedia('(pointer: coarse)').matches) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    notices.show({ text: 'The link is copied.' });
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === 'AbortError';
    if (!isCancelled) prompt('Copy this link:', url);
  }
}
