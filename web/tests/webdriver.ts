// The page in WebKit and Firefox as Debian builds them. Playwright drives only its own builds, so these use WebDriver.
import { expect } from '@playwright/test';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { Builder, By, type WebDriver, type WebElement } from 'selenium-webdriver';
import { test as base } from './app';
import { onPath } from './programs';

/** WebKitGTK has no headless mode. */
const webKit = (...variables: string[]) => ({
  command: ['xvfb-run', '-a', 'env', ...variables, 'WebKitWebDriver'],
  capabilities: { browserName: 'MiniBrowser' },
});

const ENGINES = {
  WebKit: () => webKit(),
  // With no GPU, one is emulated in the tab's own memory. This leaves that out, but cannot take pictures.
  'WebKit without compositing': () => webKit('WEBKIT_DISABLE_COMPOSITING_MODE=1'),
  Firefox: () => ({
    command: ['geckodriver', '--websocket-port=0'],
    capabilities: {
      browserName: 'firefox',
      'moz:firefoxOptions': { binary: onPath('firefox-esr', 'firefox'), args: ['-headless'] },
    },
  }),
};

export type Engine = keyof typeof ENGINES;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs in the page. Returns the first control of that name, if a finger could tap it now. */
function tappable(selector: string, pattern: string): Element | undefined {
  const nameOf = (it: Element) => (it.getAttribute('aria-label') ?? it.textContent).replace(/\s+/g, ' ').trim();
  const within = document.querySelector('dialog') ?? document;
  const control = [...within.querySelectorAll(selector)].find((it) => RegExp(pattern).test(nameOf(it)));
  if (!control || control.matches(':disabled') || document.querySelector('[aria-busy=true]')) return;
  control.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? control : undefined;
}

export class DrivenApp {
  private constructor(
    readonly driver: WebDriver,
    readonly url: string,
    private readonly server: ChildProcess,
  ) {}

  static async launch(engine: Engine, url: string): Promise<DrivenApp> {
    const { command, capabilities } = ENGINES[engine]();
    const [program = '', ...words] = command;
    const port = await freePort();
    const address = `http://127.0.0.1:${port}`;
    const server = spawn(program, [...words, `--port=${port}`], { detached: true, stdio: 'ignore' });
    await once(server, 'spawn');
    try {
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: 60_000 });
      return new DrivenApp(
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

  /** A window cannot be as narrow as a phone, so the page goes in a frame. */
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

  /** The same page goes to another screen. */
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

  /** Taps each in turn. A name is a pattern for the whole label. */
  async tap(...names: string[]): Promise<void> {
    for (const name of names) await this.tapOn('button, a, summary', name);
  }

  async tapOn(selector: string, name = '.*'): Promise<void> {
    const find = () => this.run<WebElement>(tappable, selector, `^(${name})$`);
    await (await this.driver.wait(find, 120_000, `${selector} named ${name} cannot be tapped`, 20)).click();
    await this.driver.wait(() => this.run(() => !document.querySelector('[aria-busy=true]')), 120_000, undefined, 10);
  }

  async roll(dice: string): Promise<void> {
    await this.tap(...[...dice].map((face) => `Die ${face}`));
  }

  /** Taps seeded dice, and follows the advice, until the screen has this text. */
  async playUntil(text: string, seed: number): Promise<void> {
    while (!(await this.text()).includes(text)) {
      seed = (seed * 48271) % 0x7fffffff;
      if ((await this.text('.headline')).startsWith('Tap')) await this.roll(`${1 + (seed % 6)}`);
      else await this.tapOn('.felt .primary');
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

function statusOf(process: string): string {
  try {
    return readFileSync(`/proc/${process}/status`, 'utf8');
  } catch {
    // It has ended, or is no process.
    return '';
  }
}

export const test = base.extend<{ engine: Engine; driven: DrivenApp }>({
  engine: ['WebKit', { option: true }],
  driven: async ({ engine, site }, use) => {
    const app = await DrivenApp.launch(engine, site.url);
    await app.driver.manage().window().setRect({ width: 500, height: 800 });
    await use(app);
    await app.close();
  },
});
