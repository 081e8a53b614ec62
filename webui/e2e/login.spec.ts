import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { expect, expectAccessible, shoot, test } from './fixture'
import { Workbench } from './workbench'

test.use({ loggedIn: false })

async function enter(page: Page, credential: string): Promise<void> {
  await page.getByLabel('Code or token').fill(credential)
  await page.getByRole('button', { name: 'Log in' }).click()
}

test('a code logs in once, and neither it nor the token is kept', async ({ page, wb }) => {
  const addresses: string[] = []
  page.on('request', (request) => addresses.push(request.url()))
  const { url, code } = await wb.run<{ url: string; code: string }>('web')
  await page.goto(`${url}/log`)
  await enter(page, 'WRONG')
  await expect(page.getByRole('alert')).toContainText('wrong, used or expired')
  await expectAccessible(page)
  await shoot(page, 'login')
  await enter(page, code)
  await expect(page.getByRole('status', { name: 'live' })).toBeVisible()
  await expect(page).toHaveURL('/log')

  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('menuitem', { name: 'Log out' }).click()
  await enter(page, code)
  await expect(page.getByRole('alert')).toContainText('wrong, used or expired')
  await enter(page, wb.token)
  await expect(page.getByRole('status', { name: 'live' })).toBeVisible()
  const kept = JSON.stringify([await page.context().storageState(), addresses])
  expect(kept).not.toContain(wb.token)
  expect(kept).not.toContain(code)
  expect(await page.evaluate(() => document.cookie)).toBe('')
})

test('a viewer sees no controls, and is logged out when the token is revoked', async ({ page, wb }) => {
  await wb.api('POST', '/incidents', { name: 'disk full' })
  const { secret } = await wb.api<{ secret: string }>('POST', '/tokens', { name: 'wall' })
  await page.goto('/')
  await enter(page, secret)
  await expect(page.getByText('read-only')).toBeVisible()
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('disk full')
  await expect(page.getByRole('button', { name: 'Mark as recovered' })).toHaveCount(0)
  await page.keyboard.press(':')
  await expect(page.getByRole('option', { name: 'Log out' })).toBeVisible()
  await expect(page.getByRole('option', { name: 'Pause all' })).toHaveCount(0)

  await wb.api('POST', '/tokens/wall/revoke')
  await expect(page.getByLabel('Code or token')).toBeVisible()
})

test('web = false leaves only the API', async ({ page, wb }) => {
  const config = join(wb.env.WB_HOME!, 'config.toml')
  await wb.stop()
  writeFileSync(config, `web = false\n${readFileSync(config, 'utf8')}`)
  await wb.start()
  expect((await page.request.get('/')).status()).toBe(404)
  expect((await page.request.post('/web/login', { data: { credential: wb.token } })).status()).toBe(404)
  await expect(wb.run('web')).rejects.toThrow('turned off')
  expect(await wb.api('GET', '/tasks')).toMatchObject({ total: 0 })
})

test('a connected workstation serves the dashboard through its link', async ({ page, wb }) => {
  const laptop = new Workbench()
  try {
    const tokenFile = join(laptop.home, 'token')
    appendFileSync(tokenFile, wb.token, { mode: 0o600 })
    await laptop.run('connect', wb.url, '--token-file', tokenFile)
    const serving = laptop.spawn('web', '--json')
    let printed = ''
    serving.stdout?.on('data', (chunk) => (printed += chunk))
    await expect.poll(() => printed).toMatch(/}\s*$/)
    const { url } = JSON.parse(printed) as { url: string }
    expect(url).not.toBe(wb.url)
    const again = await laptop.run<{ url: string; code: string }>('web')
    expect(again.url).toBe(url)

    await page.goto(`${url}/log`)
    await enter(page, again.code)
    await expect(page.getByRole('status', { name: 'live' })).toBeVisible()
    await wb.api('POST', '/tasks', { title: 'seen through the link' })
    await expect(page.getByText('seen through the link')).toBeVisible()
  } finally {
    await laptop.run('down').finally(() => laptop.remove())
  }
})
