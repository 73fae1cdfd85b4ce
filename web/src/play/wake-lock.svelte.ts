// Keeps the screen on during a game, because minutes can pass between taps. `GameBoard` calls `keepScreenAwake`.

/** After this time without a tap, the game counts as abandoned and the screen may sleep. */
const MAX_IDLE_MS = 15 * 60_000;

/**
 * Call this during a component's initialisation. `activity` must read state that changes with each tap, and return a
 * falsy value when no game is in progress.
 */
export function keepScreenAwake(activity: () => unknown): void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  let idleTimer: ReturnType<typeof setTimeout> | undefined;

  // Safari may require a recent tap, so a refused lock is requested again after the next tap.
  const request = () => navigator.wakeLock?.request('screen').catch(() => undefined);

  function release(): void {
    void lock?.then((held) => held?.release());
    lock = undefined;
  }

  function update(): void {
    clearTimeout(idleTimer);
    if (!activity()) return release();
    lock = Promise.resolve(lock).then((held) => (held && !held.released ? held : request()));
    idleTimer = setTimeout(release, MAX_IDLE_MS);
  }

  $effect(update);
  $effect(() => {
    // The browser releases the lock whenever the page is hidden.
    document.addEventListener('visibilitychange', update);
    return () => {
      document.removeEventListener('visibilitychange', update);
      clearTimeout(idleTimer);
      release();
    };
  });
}
