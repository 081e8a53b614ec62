import { defineConfig } from '@playwright/test'
import tests from '../playwright.config'

// `npx playwright test -c e2e/bench.config.ts` prints figures, and judges none of them.
export default defineConfig({ ...tests, testDir: '.', testMatch: '*.bench.ts', outputDir: '../.cache/results', globalSetup: './build.ts' })
