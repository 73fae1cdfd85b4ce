// Stops the second tap of a double tap from landing on a control that the first tap has just revealed. Call
// `ignoreDoubleTap` on the new element, or attach it with `{@attach ignoreDoubleTap}`.

const DOUBLE_TAP_MS = 300;

/** Makes an element ignore taps for a moment. */
export function ignoreDoubleTap({ style }: HTMLElement): void {
  style.pointerEvents = 'none';
  setTimeout(() => (style.pointerEvents = ''), DOUBLE_TAP_MS);
}
