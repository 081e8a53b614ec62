import { AxeBuilder } from '@axe-core/playwright'
import { test as base, expect, type Page } from '@playwright/test'
import { join } from 'node:path'
import { Workbench } from './workbench'

export { expect }

/** Text that would run, load or break out of its box, were it ever taken for markup. */
export const hostile = '<img src=x onerror=alert(1)><script>alert(2)</script> [x](javascript:alert(3)) ![i](http://127.0.0.1:9/i.png) "\'&amp; 评测'

interface Fixtures {
  /** Set with test.use: serves the sample project in place of an empty one. */
  sample: boolean
  /** Set with test.use: false leaves the page logged out. */
  loggedIn: boolean
  wb: Workbench
}

/** Each test has its own server, and fails on a script's error, an alert, a breach of the content policy or a request elsewhere. */
export const test = base.extend<Fixtures>({
  sample: [false, { option: true }],
  loggedIn: [true, { option: true }],
  wb: async ({ sample }, provide) => {
    const wb = new Workbench()
    try {
      await (sample ? wb.startSample() : wb.start())
      await provide(wb)
    } finally {
      await wb.remove()
    }
  },
  baseURL: ({ wb }, provide) => provide(wb.url),
  page: async ({ page, wb, loggedIn }, provide) => {
    const faults: string[] = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()))
    page.on('request', (request) => /^(blob:|http:\/\/(127\.0\.0\.1|localhost):\d{4,5}\/)/.test(request.url()) || faults.push(request.url()))
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') faults.push(`${dialog.type()}: ${dialog.message()}`)
      void dialog.accept()
    })
    if (loggedIn) await logIn(page, wb.token)
    await provide(page)
    expect(faults).toEqual([])
  },
})

/** Logs the browser in with a token, without the form. Go to a page next. */
export async function logIn(page: Page, credential: string): Promise<void> {
  const response = await page.request.post('/web/login', { data: { credential } })
  await expect(response).toBeOK()
  await page.goto('/api/v1/health')
  await page.evaluate((secret) => localStorage.setItem('wb.login', secret), ((await response.json()) as { secret: string }).secret)
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] }).analyze()
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`))).toEqual([])
}

/** If SHOTS names a folder, saves the page there at 1440 and 390 pixels, light and dark, and its address in Chinese. */
export async function shoot(page: Page, name: string): Promise<void> {
  const folder = process.env.SHOTS
  if (!folder) return
  for (const [width, height] of [[390, 844], [1440, 900]] as const) {
    await page.setViewportSize({ width, height })
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme })
      await expect(page.locator('html.dark')).toHaveCount(colorScheme === 'dark' ? 1 : 0)
      await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`), animations: 'disabled' })
    }
  }
  const chinese = await page.context().newPage()
  await chinese.addInitScript(() => Object.defineProperty(navigator, 'language', { value: 'zh-CN' }))
  await chinese.goto(page.url())
  await expect(chinese.getByRole('main')).toBeVisible()
  await chinese.waitForLoadState('networkidle')
  await chinese.screenshot({ path: join(folder, `${name}-zh.png`), animations: 'disabled' })
  await chinese.close()
  await page.bringToFront()
}
