/** Runs in the page. Lists what is too small for a thumb, wider than the screen, cut off, or broken within a word. */
export function layoutFaults(): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const described = (fault: string) => (element: Element) => `${fault}: ${element.outerHTML.slice(0, 120)}`;
  const isPhone = matchMedia('(pointer: coarse), (max-width: 559px)').matches;
  const small = all('button, a, select, summary, input:not([hidden], [type=checkbox])').filter((it) => {
    const { width, height } = it.getBoundingClientRect();
    return isPhone && width > 0 && Math.min(width, height) < 43.9;
  });
  const wide = all('html, main, dialog, header .note, .chips button, .strip button').filter(
    (it) => it.scrollWidth > it.clientWidth,
  );
  const isUsualText = getComputedStyle(document.documentElement).fontSize === '16px';
  const cut = all('.cards:has(.card)').filter((it) => isUsualText && it.scrollHeight > it.clientHeight);

  const broken: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.textContent?.matchAll(/[+−]?[\p{L}\p{N}]+(\.\d+)?/gu) ?? []) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const lines = [...range.getClientRects()].filter((it) => it.width > 0).map((it) => Math.round(it.top));
      if (new Set(lines).size > 1) broken.push(`broken: ${word}`);
    }
  }
  return [...small.map(described('small')), ...wide.map(described('wide')), ...cut.map(described('cut')), ...broken];
}
