// Keeps the screen on during a game, since the phone lies on the table between taps.

/** A game with no tap for this long has been left, and the screen may sleep. */
const MOST_IDLE_MS = 15 * 60_000;

/** Call it while a component is set up. `moment` changes with each tap, and is nothing when no game is under way. */
export function keepScreenAwake(moment: () => unknown): void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;

  // Safari may want a recent tap, so a lock that is refused is asked for again with the next one.
  const request = () => navigator.wakeLock?.request('screen').catch(() => undefined);

  function release(): void {
    void lock?.then((held) => held?.release());
    lock = undefined;
  }

  function update(): void {
    clearTimeout(idle);
    if (!moment()) return release();
    lock = Promise.resolve(lock).then((held) => (held && !held.released ? held : request()));
    idle = setTimeout(release, MOST_IDLE_MS);
  }

  $effect(update);
  $effect(() => {
    // The browser releases the lock whenever the page is hidden.
    document.addEventListener('visibilitychange', update);
    return () => {
      document.removeEventListener('visibilitychange', update);
      clearTimeout(idle);
      release();
    };
  });
}
