const DOUBLE_TAP_MS = 300;

/** What has just come under the finger takes no tap for a moment, since that was meant for what was there before. */
export function guard({ style }: HTMLElement): void {
  style.pointerEvents = 'none';
  setTimeout(() => (style.pointerEvents = ''), DOUBLE_TAP_MS);
}
