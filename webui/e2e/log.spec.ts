import { expect, expectAccessible, hostile, shoot, test } from './fixture'

test('Log follows, pauses, pages back and filters', async ({ page, wb }) => {
  await page.goto('/log')
  await expect(page.getByText('Nothing has happened yet')).toBeVisible()
  await wb.api('POST', '/apply', { tasks: Array.from({ length: 300 }, (_, i) => ({ key: `k${i}`, title: `task number ${i + 1}` })) })
  await wb.api('POST', '/tasks', { title: hostile })
  const rows = page.locator('[data-seq]')
  await expect(page.getByText(hostile)).toBeInViewport()
  expect(await rows.count()).toBeLessThan(60)
  await expectAccessible(page)
  await shoot(page, 'log')

  await expect(async () => {
    await page.keyboard.press('g')
    await expect(page.getByText('task number 1', { exact: true })).toBeInViewport({ timeout: 500 })
  }).toPass()
  await expect(page.getByText(/^paused/)).toBeVisible()
  await wb.api('POST', '/tasks', { title: 'added while paused' })
  await page.keyboard.press('G')
  await expect(page.getByText('added while paused')).toBeInViewport()

  await page.keyboard.press('t')
  await expect(page).toHaveURL('/log?task=T-302')
  await expect(rows).toHaveCount(1)
  await page.keyboard.press('Escape')
  await page.keyboard.press('/')
  await page.keyboard.type('评测')
  await page.keyboard.press('Enter')
  await expect(rows).toHaveText([/T-301/])
  await page.getByLabel('Kind').selectOption('version')
  await expect(page.getByText('No event matches')).toBeVisible()
})
