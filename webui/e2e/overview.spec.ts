import { expect, expectAccessible, hostile, shoot, test } from './fixture'

test('Overview fills as work is done, and shows hostile text as text', async ({ page, wb }) => {
  await page.goto('/')
  await expect(page.getByText('Nothing here yet')).toBeVisible()
  await shoot(page, 'overview-empty')

  await wb.api('POST', '/sessions/register', { name: '解析器' })
  await wb.api('POST', '/versions', { name: 'v1', goal: hostile })
  await wb.api('POST', '/tasks', { title: hostile, version: 'v1' }, '解析器')
  await wb.api('POST', '/tasks/1/claim', {}, '解析器')
  await expect(page.getByRole('region', { name: 'Who is doing what' })).toContainText(`解析器T-1 ${hostile}`)
  await expect(page.getByRole('region', { name: 'Versions' })).toContainText('0 of 1 accepted')
  await expect(page.getByRole('region', { name: 'Versions' })).toContainText('ETA unknown')
  await wb.api('POST', '/tasks/1/report', { summary: hostile }, '解析器')
  await expect(page.getByRole('region', { name: 'Needs you' })).toContainText('done, not yet accepted')
  await expect(page).toHaveTitle(/^\(1\) /)

  const changes = page.getByRole('region', { name: 'Since you last looked' })
  await expect(changes).toContainText('reported')
  await page.keyboard.press('m')
  await expect(changes.getByRole('listitem')).toHaveCount(0)

  await wb.api('POST', '/escalations', { kind: 'major', text: hostile }, '解析器')
  await expect(page).toHaveTitle(/^\(2\) /)
  await page.getByRole('button', { name: 'Read', exact: true }).click()
  await expect(page.getByRole('dialog')).toContainText(hostile)
  await page.getByRole('dialog').getByRole('button', { name: 'Acknowledge' }).click()
  await expect(page).toHaveTitle(/^\(1\) /)
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await page.keyboard.press('P')
  await expect(page.getByText(/All paused/)).toBeVisible()
  await page.keyboard.press('g')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL('/tasks/T-1/review')
})

test.describe('on the sample project', () => {
  test.use({ sample: true })

  test('Overview and Log are accessible in both themes and both languages', async ({ page }) => {
    await page.goto('/')
    await expect(page.getByRole('region', { name: 'Needs you' }).getByRole('listitem').first()).toBeVisible()
    await expectAccessible(page)
    await shoot(page, 'overview')
    for (const choice of ['Switch between light and dark', 'Switch language to Chinese']) {
      await page.getByRole('button', { name: 'Settings' }).click()
      await page.getByRole('menuitem', { name: choice }).click()
      await expect(page.getByRole('menu')).toHaveCount(0)
    }
    await expect(page.getByRole('region', { name: '需要你处理' })).toBeVisible()
    await page.reload()
    await expect(page.locator('html.dark[lang=zh-CN]')).toBeVisible()
    await expect(page.getByRole('region', { name: '需要你处理' })).toBeVisible()
    await expectAccessible(page)
    await page.keyboard.press('6')
    await expect(page.getByText('跟随中')).toBeVisible()
    await expectAccessible(page)

    await page.getByRole('button', { name: '设置' }).click()
    await page.getByRole('menuitem', { name: '切换浅色与深色' }).click()
    await shoot(page, 'log-zh')
    await page.keyboard.press('1')
    // Leaving the tab marked its changes as seen. News stays until it is acknowledged.
    const changes = page.getByRole('region', { name: '上次查看后的变化' })
    await expect(changes).toBeVisible()
    await expect(changes.getByRole('listitem').filter({ hasNotText: '知道了' })).toHaveCount(0)
    await shoot(page, 'overview-zh')
  })
})
