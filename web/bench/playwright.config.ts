import { defineConfig } from '@playwright/test';
import tests from '../playwright.config';

export default defineConfig({ ...tests, testDir: '.', outputDir: '../test-results', workers: 1, timeout: 1_200_000 });
