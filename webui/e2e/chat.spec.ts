import type { Page } from '@playwright/test'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Schema } from '../src/api/client'
import { test } from './codex'
import { expect, expectAccessible, hostile, logIn, shoot } from './fixture'

/** Presses a dialog's button, and waits until the page has its keys back. */
async function confirm(page: Page, name: string): Promise<void> {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

test('a chat with Codex streams, asks permission in place, stops, rewinds, forks and is deleted', async ({ page, wb, codex }) => {
  await page.goto('/chat')
  await page.getByRole('button', { name: 'New session' }).click()
  await page.getByLabel('Name').fill('lead')
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL('/chat/S-1')
  const [input, facts, last] = [page.getByLabel('Message lead'), page.getByRole('list', { name: 'What is known of it' }), page.getByRole('article').last()]
  const say = async (text: string): Promise<void> => {
    await input.fill(text)
    await input.press('Enter')
    await expect(input).toHaveValue('')
    await expect(last).toContainText(text)
  }
  await expect(facts).toContainText('no reply yet')

  await page.locator('input[type=file]').setInputFiles({ name: 'plot.txt', mimeType: 'text/plain', buffer: Buffer.from('a plot') })
  await expect(page.getByRole('button', { name: 'Remove plot.txt' })).toBeVisible()
  await say('tell a story')
  await expect(last.locator('strong')).toHaveText('time')
  await expect(last).toContainText('replying…')
  await expect(last).not.toContainText('The end.')
  codex.finishStory()
  await expect(last.locator('pre')).toHaveText('func main() {}')
  await expect(last).toContainText('answered')
  await expect(facts).toContainText('model replied')
  const [saved] = await Promise.all([page.waitForEvent('download'), last.getByRole('button', { name: 'plot.txt' }).click()])
  expect(readFileSync(await saved.path(), 'utf8')).toBe('a plot')

  await say('leave a mark')
  const approval = page.getByRole('region', { name: 'D-1' })
  await expect(approval).toContainText('touch mark.txt')
  await expectAccessible(page)
  await shoot(page, 'chat-approval')
  const mark = join((await wb.api<Schema['Session']>('GET', '/sessions/lead')).directory ?? '', 'mark.txt')
  expect(existsSync(mark)).toBe(false)
  await approval.getByRole('button', { name: 'Approve once' }).click()
  await expect(last).toContainText('Marked.')
  await expect(last.getByRole('listitem')).toContainText('touch mark.txt')
  expect(existsSync(mark)).toBe(true)

  await say('never finish')
  await expect(last).toContainText('Still thinking')
  const steered = page.getByRole('article', { name: 'M-3' })
  await input.fill('hurry up')
  await input.press('Control+s')
  await expect(last).toContainText('it went into the turn of M-3')
  await expect(steered).toContainText('echo: hurry up')
  await expect(last).toContainText('answered')
  await say('never finish, again')
  await expect(last).toContainText('Still thinking')
  await page.getByRole('button', { name: 'Stop' }).click()
  await expect(last).toContainText('cancelled')

  await steered.getByRole('button', { name: /^Actions on/ }).click()
  await page.getByRole('menuitem', { name: 'Edit and resend' }).click()
  await page.getByRole('dialog').getByLabel('Message').fill(hostile)
  await confirm(page, 'Send')
  await expect(last).toContainText('echo: <img src=x onerror=alert(1)>')
  await expect(last).toContainText('answered')
  await expect(page.getByRole('article')).toHaveCount(3)
  await expect(page.locator('main').locator('img, script, a[href^=javascript]')).toHaveCount(0)

  await page.keyboard.press('i')
  await expect(page.getByRole('dialog').getByRole('region', { name: 'To-do list', exact: true })).toBeVisible()
  await shoot(page, 'chat-inspector')
  await confirm(page, 'Close')
  const choose = async (session: string, name: string): Promise<void> => {
    await page.getByRole('button', { name: `Actions on ${session}` }).click()
    await page.getByRole('menuitem', { name }).click()
  }
  await choose('lead', 'Test the link')
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('passed')
  await confirm(page, 'Close')
  await page.keyboard.press('z')
  await page.getByLabel('Or keep').fill('1')
  await confirm(page, 'Rewind')
  await expect(page.getByRole('article')).toHaveCount(1)

  await page.keyboard.press('F')
  await confirm(page, 'Fork')
  await expect(page.getByLabel('Message lead-fork')).toBeVisible()
  await page.keyboard.press('M')
  // After the default and the fake model come Codex's own, which have efforts.
  const [model] = await page.getByRole('combobox', { name: 'Model' }).selectOption({ index: 2 })
  await page.getByRole('button', { name: 'Use it' }).click()
  const [effort] = await page.getByRole('combobox', { name: 'Effort' }).selectOption({ index: 1 })
  await confirm(page, 'Save')
  expect(await wb.api('GET', '/sessions/lead-fork')).toMatchObject({ model, effort })
  await choose('lead-fork', 'Delete for good')
  await page.getByLabel('Name').fill('lead-fork')
  await confirm(page, 'Delete for good')
  await expect(page.getByRole('navigation', { name: 'Sessions' }).getByRole('link')).toHaveCount(1)
})

test('a draft waits out an input method, navigation and a lost answer, and a viewer has no controls', async ({ page, wb }) => {
  await page.goto('/chat')
  await expect(page.getByText('No bridge is online to run agents')).toBeVisible()
  await shoot(page, 'chat-empty')
  for (const name of ['parser', 'evals']) await wb.api('POST', '/sessions/register', { name })
  await page.getByRole('link', { name: /parser/ }).click()
  const input = page.getByLabel('Message parser')
  const sent = async (): Promise<string[]> => ((await wb.api<{ items: Schema['Message'][] }>('GET', '/messages')).items ?? []).map(({ text }) => text)

  await input.fill('say ')
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 })
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 13 })
  await devtools.send('Input.insertText', { text: '你好' })
  await input.press('Shift+Enter')
  await page.keyboard.insertText(hostile)
  const text = `say 你好\n${hostile}`
  await expect(input).toHaveValue(text)

  await page.getByRole('link', { name: /evals/ }).click()
  await expect(page.getByLabel('Message evals')).toHaveValue('')
  await expect(page.getByRole('link', { name: /parser/ })).toContainText('draft')
  await page.keyboard.press('5')
  await expect(page.getByText('No decisions')).toBeVisible()
  await page.keyboard.press('4')
  await expect(page.getByLabel('Message evals')).toBeVisible()
  await page.keyboard.press('k')
  await expect(input).toHaveValue(text)
  expect(await sent()).toEqual([])

  // The server takes the message, and its answer is lost on the way back.
  await page.route('**/api/v1/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await input.press('Enter')
  await expect(page.getByRole('alert')).toContainText('it will not be sent twice')
  await expect(input).toHaveValue(text)
  await input.press('Enter')
  await expect(input).toHaveValue('')
  expect(await sent()).toEqual([text])

  const message = page.getByRole('article')
  await expect(message).toContainText(hostile)
  await expect(message).toContainText('it waits until the session reads')
  await message.getByRole('button', { name: 'Cancel message' }).click()
  await confirm(page, 'Cancel message')
  await expect(message).toContainText('cancelled')
  await page.keyboard.press('F')
  await expect(page.getByText('unsupported: no bridge reaches it')).toBeVisible()
  await page.keyboard.press('T')
  await page.getByLabel('Goes to').selectOption('evals')
  await confirm(page, 'Save')
  await expect(page.getByText("Its tasks' notices go to evals")).toBeVisible()

  // A long conversation opens at its end, and earlier messages come in above without moving it.
  for (let n = 1; n <= 35; n++) await wb.api('POST', '/messages', { session: 'evals', text: `number ${n}` })
  await page.keyboard.press('j')
  await expect(page.getByText('number 35', { exact: true })).toBeInViewport()
  await expect(message).toHaveCount(30)
  await page.getByRole('region', { name: 'Messages' }).evaluate((frame) => frame.scrollTo(0, 0))
  await expect(message).toHaveCount(35)
  await expect(page.getByText('number 6', { exact: true })).toBeInViewport()
  await expect(page.getByText('number 1', { exact: true })).not.toBeInViewport()

  await logIn(page, (await wb.api<Schema['IssuedToken']>('POST', '/tokens', { name: 'guest', kind: 'viewer' })).secret ?? '')
  await page.goto('/chat/parser')
  await expect(message).toContainText(hostile)
  await expect(page.getByRole('textbox')).toHaveCount(0)
  await page.getByRole('button', { name: 'Actions on parser' }).click()
  await expect(page.getByRole('menuitem', { name: 'Inspect' })).toBeVisible()
  await expect(page.getByRole('menuitem', { name: /Archive|Fork|Pause|Delete/ })).toHaveCount(0)
})
