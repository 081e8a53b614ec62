import { expect, expectAccessible, shoot, test } from './fixture'

test.use({ sample: true })

test('keys, the palette and the help reach every part', async ({ page }) => {
  await page.goto('/')
  await expect(page.getByRole('status', { name: 'live' })).toBeVisible()
  await expect(page.getByText('sample data')).toBeVisible()
  await expect(page).toHaveTitle(/^\(\d+\) Overview/)
  await page.keyboard.press('6')
  await expect(page).toHaveURL('/log')
  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Help' })).toContainText('Go to Decisions')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await page.keyboard.press(':')
  await expect(page.getByRole('option', { name: 'Pause all' })).toBeVisible()
  await expectAccessible(page)
  await shoot(page, 'palette')
  await page.getByRole('combobox', { name: 'Commands' }).fill('t-2')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL('/tasks/T-2')
})
