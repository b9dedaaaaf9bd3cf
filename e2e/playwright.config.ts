import { defineConfig } from 'playwright/test'
import { launchOptions } from './support/chromium.mjs'

const port = Number(process.env.PORT ?? 4179)

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../test-results',
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // The tests of offline use turn it back on.
    serviceWorkers: 'block',
    launchOptions: launchOptions(),
  },
  webServer: {
    command: `node dist/lib/cli.js serve --port ${port}`,
    cwd: '..',
    url: `http://127.0.0.1:${port}/`,
  },
})
