import type { Locator, Page } from '@playwright/test'
import { expect } from './fixture'

export function field(page: Page, label: string): Locator {
  return page.getByRole('dialog').getByLabel(label, { exact: true })
}

/** Fills the open form in and sends it, whatever comes of that. A select is given its option's value. */
export async function send(page: Page, values: Record<string, string> = {}): Promise<void> {
  for (const [label, value] of Object.entries(values)) {
    const control = field(page, label)
    await ((await control.evaluate((element) => element.matches('select'))) ? control.selectOption(value) : control.fill(value))
  }
  await page.getByRole('dialog').locator('[type=submit]').click()
}

/** Sends the open form, and waits until the page has its keys back. */
export async function submit(page: Page, values?: Record<string, string>): Promise<void> {
  await send(page, values)
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

/** Presses an action's key, once the footer offers the action. */
export async function press(page: Page, key: string, label: string): Promise<void> {
  await expect(page.locator('footer').getByText(`${key}${label}`, { exact: true })).toBeAttached()
  await page.keyboard.press(key)
}

/** Checks what a dialog reports, and closes it. */
export async function dismiss(page: Page, report: string | RegExp): Promise<void> {
  await expect(page.getByRole('dialog')).toContainText(report)
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(0)
}
