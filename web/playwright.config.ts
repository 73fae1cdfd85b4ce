import { defineConfig } from '@playwright/test';
import { onPath } from './tests/programs';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  // These only end a test that hangs. Speed is the benchmark's matter.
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
