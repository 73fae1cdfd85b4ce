// The configuration for `npm test`. The specs run in the installed Chromium, at the size of a small phone.
import { defineConfig } from '@playwright/test';
import { onPath } from './tests/programs';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  // These limits only end a test that hangs. The benchmark measures speed.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    actionTimeout: 120_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'),
      args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
    },
  },
});
