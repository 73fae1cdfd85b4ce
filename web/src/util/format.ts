// Formats numbers, dates and errors for display. These are pure functions, and every other folder may import them.

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const pluralize = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Writes a plus or a minus sign, unless the value rounds to zero. */
export function formatSigned(value: number, decimals = 1): string {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** A percentage to append to the name of a task, or nothing if the task has made no progress. */
export const progressSuffix = (done: number | undefined): string => (done ? ` ${Math.round(100 * done)}%` : '');

/** Turns an error into a sentence. The engine's messages start in lower case and have no full stop. */
export function errorSentence(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return capitalize(message).replace(/[^.?]$/, '$&.');
}

/** Returns `today`, `yesterday` or `12 days ago`. */
export function formatDaysAgo(time: number): string {
  const midnight = (time: number): number => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(time) - midnight(Date.now())) / 86_400_000);
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(days, 'day');
}

export const formatDateTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
