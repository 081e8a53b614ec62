import type { Page } from '@playwright/test'
import type { Schema } from '../src/api/client'
import { expect, shoot, test } from './fixture'

function listed(page: Page): Promise<number[]> {
  return page.locator('[data-seq]').evaluateAll((rows) => rows.map((row) => Number(row.getAttribute('data-seq'))))
}

test('a killed server loses and doubles no event, and the login survives', async ({ page, wb }) => {
  await page.goto('/log')
  await wb.api('POST', '/tasks', { title: 'before' })
  await expect(page.getByText('before')).toBeVisible()

  await wb.stop('SIGKILL')
  await expect(page.getByText(/Not updated since/)).toBeVisible()
  await expect(page.getByText('before')).toBeVisible()
  await shoot(page, 'offline')
  await wb.start()
  await wb.api('POST', '/tasks', { title: 'while reconnecting' })
  await expect(page.getByRole('status', { name: 'live' })).toBeVisible()
  await wb.api('POST', '/tasks', { title: 'after' })

  const { items } = await wb.api<{ items: Schema['Event'][] }>('GET', '/events?limit=0')
  expect(items.length).toBeGreaterThanOrEqual(3)
  await expect.poll(() => listed(page)).toEqual(items.map(({ seq }) => seq))
  await expect(page.getByText(/Not updated since/)).toHaveCount(0)
})

test('a write whose answer was lost counts once when it is sent again', async ({ page, wb }) => {
  await wb.api('POST', '/incidents', { name: 'disk full' })
  await page.goto('/')
  await page.getByRole('button', { name: 'Mark as recovered' }).click()
  const keys: (string | undefined)[] = []
  page.on('request', (request) => request.url().endsWith('/recover') && keys.push(request.headers()['idempotency-key']))
  await page.route('**/incidents/recover', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  const form = page.getByRole('dialog')
  await form.getByLabel('Text').fill('made room')
  await form.getByRole('button', { name: 'Mark as recovered' }).click()
  await expect(form.getByRole('alert')).toContainText('no answer')
  await expect(form.getByLabel('Text')).toHaveValue('made room')
  await shoot(page, 'form')

  const again = page.waitForResponse('**/incidents/recover')
  await form.getByRole('button', { name: 'Mark as recovered' }).click()
  expect((await again).status()).toBe(200)
  await expect(form).toHaveCount(0)
  expect(keys).toEqual([expect.stringMatching(/^\w{32}$/), keys[0]])
  expect(await wb.api('GET', '/events?kind=incident.recovered')).toMatchObject({ total: 1 })
})

test('more tabs than the browser has connections all stay live', async ({ page, context, wb }) => {
  const pages = [page]
  while (pages.length < 8) pages.push(await context.newPage())
  for (const one of pages) {
    await one.goto('/log')
    await expect(one.getByRole('status', { name: 'live' })).toBeVisible()
  }
  await page.close()
  await wb.api('POST', '/tasks', { title: 'for every tab' })
  for (const one of pages.slice(1)) await expect(one.getByText('for every tab')).toBeVisible()
})
