// Numbers and words as a screen shows them.

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** What rounds to nothing has no sign. */
export function signed(value: number, decimals = 1): string {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

/** To follow the name of a task. */
export const soFar = (done: number | undefined): string => (done ? ` ${Math.round(100 * done)}%` : '');

/** `today`, `yesterday` or `12 days ago`. */
export function ago(time: number): string {
  const midnight = (time: number): number => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(time) - midnight(Date.now())) / 86_400_000);
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(days, 'day');
}

export const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
