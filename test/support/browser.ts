import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import type { Http } from './http';
import type { Stack } from './stack';

export const DESKTOP = { width: 1280, height: 860 };
export const PHONE = { width: 390, height: 844 };

/** The headless shell comes first, because it takes half the time. */
const executablePath = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

/** `test`, where there is a browser. Without one, it names what is skipped, and in CI it fails. */
export function browserTest(name, body) {
  if (executablePath) return test(name, body);
  if (process.env.CI) return test(name, () => Promise.reject(new Error('CI needs chromium on PATH.')));
  process.stderr.write(`!!! SKIPPED, BECAUSE CHROMIUM IS NOT ON PATH: ${name}\n`);
  return test.skip(name, body);
}

export class Browsing {
  private browser: Browser;
  private readonly idle: Page[] = [];
  private readonly inUse: Page[] = [];
  private errors: string[] = [];
  private expected: RegExp[] = [];

  constructor(private readonly stack: Stack) {}

  /** A dashboard page, signed in as the owner or as a person from `newPerson`. */
  async open(path, { as = this.stack.owner as Http, ...screen } = {}) {
    return this.signIn(await this.anonymous(screen), as, path);
  }

  /** Gives an open page to another person. */
  async signIn(page: Page, as: Http, path) {
    await page.goto('about:blank');
    await page.request.get((await as.post('/v1/sign-in-links')).url, { maxRedirects: 0 });
    await page.goto(path);
    return page;
  }

  /** A blank page with no cookies. Opening a window costs several page loads, so tests hand theirs on. */
  async anonymous({ viewport = DESKTOP, colorScheme = 'light' as 'light' | 'dark' } = {}) {
    const page = this.idle.pop() ?? (await this.newWindow());
    this.inUse.push(page);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    return page;
  }

  private async newWindow() {
    this.browser ??= await chromium.launch({
      executablePath,
      args: ['--disable-gpu', '--in-process-gpu', '--disable-site-isolation-trials', '--process-per-site'],
    });
    const context = await this.browser.newContext({ baseURL: this.stack.url, reducedMotion: 'reduce' });
    context.setDefaultTimeout(45_000);
    context.on('weberror', (error) => this.errors.push(String(error.error())));
    context.on('console', (message) => {
      if (message.type() === 'error') this.errors.push(`${message.text()} (${message.location().url})`);
    });
    return context.newPage();
  }

  private async handOn(page: Page) {
    const context = page.context();
    for (const popup of context.pages()) if (popup !== page) await popup.close();
    try {
      await page.goto('about:blank');
    } catch {
      // The test closed it, or left it navigating.
      return context.close();
    }
    await page.unrouteAll();
    await context.clearCookies();
    this.idle.push(page);
  }

  /** Chromium logs every refused request as an error, so a test that provokes one says so: `/status of 409/`. */
  allowError(pattern: RegExp) {
    this.expected.push(pattern);
  }

  /** Empties every page, and resolves to the console errors that nobody expected. */
  async reset() {
    const unexpected = this.errors.filter((error) => !this.expected.some((pattern) => pattern.test(error)));
    await Promise.all(this.inUse.splice(0).map((page) => this.handOn(page)));
    this.errors = [];
    this.expected = [];
    return unexpected;
  }

  async close() {
    await this.browser?.close();
  }
}

/** One Chromium for a test file. A console error fails the test in which it appears. */
export function useBrowser(stack: Stack) {
  const browsing = new Browsing(stack);
  afterEach(async () => expect(await browsing.reset()).toEqual([]));
  afterAll(() => browsing.close());
  return browsing;
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Has the dashboard read its lists now, as when its tab comes back into view, and not at its next poll. */
export function lookAgain(page: Page) {
  return page.evaluate(`dispatchEvent(new Event('visibilitychange'))`);
}

/** Waits until the page has a heading and nothing on it is loading. */
export async function settled(page: Page) {
  await page.locator('body:has(h1):not(:has(.loading))').waitFor();
}

/** Fails on a serious or critical axe finding, and on a page that is wider than its window. */
export async function expectAccessible(page: Page, within = 'html') {
  await settled(page);
  if (!(await page.evaluate(`'axe' in window`)))
    await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
  const findings = await page.evaluate(`
    axe.run('${within}', { resultTypes: ['violations'], preload: false }).then(({ violations }) => violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html)))`);
  expect(findings).toEqual([]);
  await expectToFit(page);
}

export async function expectToFit(page: Page) {
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

/** With SCREENSHOTS set to a folder, saves the page there as NAME-{desktop,phone}-{light,dark}.png. */
export async function screenshots(page: Page, name) {
  if (!process.env.SCREENSHOTS) return;
  await settled(page);
  const original = page.viewportSize();
  for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${size}-${colorScheme}.png`),
        fullPage: true,
      });
    }
  }
  await page.setViewportSize(original);
}
