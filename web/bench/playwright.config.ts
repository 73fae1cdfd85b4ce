// The configuration for `npm run bench`: the tests' settings, with one worker and a longer time limit.
import { defineConfig } from '@playwright/test';
import tests from '../playwright.config';

export default defineConfig({ ...tests, testDir: '.', outputDir: '../test-results', workers: 1, timeout: 1_200_000 });
