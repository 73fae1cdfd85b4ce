// Checks the layout of the current screen. `screens.spec.ts` and `small-screens.spec.ts` run `layoutFaults` in the
// browser, so it must not refer to anything outside itself.

/** Lists the elements that are too small to tap, too wide or cut off, and the words that break across lines. */
export function layoutFaults(): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const describe = (fault: string) => (element: Element) => `${fault}: ${element.outerHTML.slice(0, 120)}`;
  const isPhone = matchMedia('(pointer: coarse), (max-width: 559px)').matches;
  const small = all('button, a, select, summary, input:not([hidden], [type=checkbox])').filter((element) => {
    const { width, height } = element.getBoundingClientRect();
    return isPhone && width > 0 && Math.min(width, height) < 43.9;
  });
  const wide = all('html, main, dialog, header .note, .chips button, .standings button').filter(
    (element) => element.scrollWidth > element.clientWidth,
  );
  const isUsualText = getComputedStyle(document.documentElement).fontSize === '16px';
  const cut = all('.cards:has(.card)').filter((element) => isUsualText && element.scrollHeight > element.clientHeight);

  const broken: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const match of texts.currentNode.textContent?.matchAll(/[+−]?[\p{L}\p{N}]+(\.\d+)?/gu) ?? []) {
      const word = match[0];
      const range = new Range();
      range.setStart(texts.currentNode, match.index);
      range.setEnd(texts.currentNode, match.index + word.length);
      const lines = [...range.getClientRects()].filter((rect) => rect.width > 0).map((rect) => Math.round(rect.top));
      if (new Set(lines).size > 1) broken.push(`broken: ${word}`);
    }
  }
  return [...small.map(describe('small')), ...wide.map(describe('wide')), ...cut.map(describe('cut')), ...broken];
}
