// The shared setup of the tests in WebKit and Firefox, as Debian builds them. Playwright drives only its own builds, so
// these tests use WebDriver. Specs import `test` from here, choose a `browserEngine`, and operate the web app through a
// `WebDriverApp`.
import { expect } from '@playwright/test';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { Builder, By, type WebDriver, type WebElement } from 'selenium-webdriver';
import { test as base } from './app';
import { onPath } from './programs';
import { seededRandom } from './random';

/** WebKitGTK has no headless mode, so it runs under a virtual X server. */
const webKit = (...variables: string[]) => ({
  command: ['xvfb-run', '-a', 'env', ...variables, 'WebKitWebDriver'],
  capabilities: { browserName: 'MiniBrowser' },
});

const BROWSER_ENGINES = {
  WebKit: () => webKit(),
  // Without a GPU, WebKit emulates one in the tab's own memory. This mode avoids that, but cannot take screenshots.
  'WebKit without compositing': () => webKit('WEBKIT_DISABLE_COMPOSITING_MODE=1'),
  Firefox: () => ({
    command: ['geckodriver', '--websocket-port=0'],
    capabilities: {
      browserName: 'firefox',
      'moz:firefoxOptions': { binary: onPath('firefox-esr', 'firefox'), args: ['-headless'] },
    },
  }),
};

export type BrowserEngine = keyof typeof BROWSER_ENGINES;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs in the browser. Returns the first control whose name matches, if it can be tapped now. */
function findTappable(selector: string, pattern: string): Element | undefined {
  const nameOf = (element: Element) =>
    (element.getAttribute('aria-label') ?? element.textContent).replace(/\s+/g, ' ').trim();
  const within = document.querySelector('dialog') ?? document;
  const control = [...within.querySelectorAll(selector)].find((element) => RegExp(pattern).test(nameOf(element)));
  if (!control || control.matches(':disabled') || document.querySelector('[aria-busy=true]')) return;
  control.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? control : undefined;
}

export class WebDriverApp {
  private constructor(
    readonly driver: WebDriver,
    readonly url: string,
    private readonly server: ChildProcess,
  ) {}

  static async launch(browserEngine: BrowserEngine, url: string): Promise<WebDriverApp> {
    const { command, capabilities } = BROWSER_ENGINES[browserEngine]();
    const [program = '', ...args] = command;
    const port = await freePort();
    const address = `http://127.0.0.1:${port}`;
    const server = spawn(program, [...args, `--port=${port}`], { detached: true, stdio: 'ignore' });
    await once(server, 'spawn');
    try {
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: 60_000 });
      return new WebDriverApp(
        await new Builder().usingServer(address).withCapabilities(capabilities).build(),
        url,
        server,
      );
    } catch (error) {
      process.kill(-Number(server.pid));
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.driver.quit().finally(() => process.kill(-Number(this.server.pid)));
  }

  /** A window cannot be as narrow as a phone, so this opens the web app in a frame. */
  async openInFrame(): Promise<void> {
    await this.driver.get(new URL('/empty.html', this.url).href);
    const addFrame = (src: string, style: string) =>
      document.body.appendChild(Object.assign(document.createElement('iframe'), { src, style }));
    await this.driver
      .switchTo()
      .frame(await this.run<WebElement>(addFrame, this.url, 'position: fixed; inset: 0; border: 0'));
    await this.shows('Turn 1 of');
    await this.resizeFrame(320, 568, '100%');
  }

  async resizeFrame(width: number, height: number, textSize: string): Promise<void> {
    const resize = async (width: number, height: number, textSize: string) => {
      Object.assign(frameElement ?? {}, { width, height });
      document.documentElement.style.fontSize = textSize;
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    };
    await this.run(resize, width, height, textSize);
  }

  /** Goes to another screen without a reload. */
  async go(path: string): Promise<void> {
    await this.run((path: string) => void (location.hash = `#/${path}`), path);
  }

  async openRecord(record: string): Promise<void> {
    await this.go(`open?${new URLSearchParams({ record, end: '1' })}`);
  }

  run<T>(script: string | ((...values: never[]) => unknown), ...values: unknown[]): Promise<T> {
    return this.driver.executeScript<T>(script, ...values);
  }

  text(selector = 'body'): Promise<string> {
    const textOf = (selector: string) => document.querySelector<HTMLElement>(selector)?.innerText ?? '';
    return this.run(textOf, selector);
  }

  async shows(text: string | RegExp, selector?: string): Promise<void> {
    await expect.poll(() => this.text(selector), { intervals: [50] }).toMatch(text);
  }

  /** Taps the controls in order. Each name is a regular expression for the whole label. */
  async tap(...names: string[]): Promise<void> {
    for (const name of names) await this.tapOn('button, a, summary', name);
  }

  async tapOn(selector: string, name = '.*'): Promise<void> {
    const find = () => this.run<WebElement>(findTappable, selector, `^(${name})$`);
    await (await this.driver.wait(find, 120_000, `${selector} named ${name} cannot be tapped`, 20)).click();
    await this.driver.wait(() => this.run(() => !document.querySelector('[aria-busy=true]')), 120_000, undefined, 10);
  }

  async roll(dice: string): Promise<void> {
    await this.tap(...[...dice].map((face) => `Die ${face}`));
  }

  /** Taps seeded dice, and follows the advice, until the screen has this text. */
  async playUntil(text: string, seed: number): Promise<void> {
    const random = seededRandom(seed);
    while (!(await this.text()).includes(text)) {
      const face = 1 + random(6);
      if ((await this.text('.headline')).startsWith('Tap')) await this.roll(`${face}`);
      else await this.tapOn('.dice-panel .primary');
    }
  }

  async type(selector: string, text: string): Promise<void> {
    await this.driver.findElement(By.css(selector)).sendKeys(text);
  }

  /** The peak memory of WebKit's process for the tab, with its workers. As on iOS, mapped files do not count. */
  peakMegabytes(): number {
    const isTab = (status: string) =>
      status.startsWith('Name:\tWebKitWebProces') && status.includes(`NSpgid:\t${this.server.pid}\n`);
    const status = readdirSync('/proc').map(statusOf).find(isTab);
    const read = (key: string) => (Number(RegExp(`${key}:\\s*(\\d+)`).exec(status ?? '')?.[1]) * 1024) / 1e6;
    return read('VmHWM') - read('RssFile');
  }
}

function statusOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/status`, 'utf8');
  } catch {
    // The process has ended, or this entry of /proc is not a process.
    return '';
  }
}

export const test = base.extend<{ browserEngine: BrowserEngine; webDriverApp: WebDriverApp }>({
  browserEngine: ['WebKit', { option: true }],
  webDriverApp: async ({ browserEngine, site }, use) => {
    const app = await WebDriverApp.launch(browserEngine, site.url);
    await app.driver.manage().window().setRect({ width: 500, height: 800 });
    await use(app);
    await app.close();
  },
});
