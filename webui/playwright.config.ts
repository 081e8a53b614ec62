import { defineConfig } from '@playwright/test'
import { chromium } from './e2e/chromium'

export default defineConfig({
  testDir: 'e2e',
  outputDir: '.cache/results',
  globalSetup: './e2e/build.ts',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-GB',
    actionTimeout: 45_000,
    launchOptions: { executablePath: chromium(), args: ['--disable-gpu', '--disable-quic'] },
  },
})
