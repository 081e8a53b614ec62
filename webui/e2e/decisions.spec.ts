import type { Schema } from '../src/api/client'
import { test } from './codex'
import { expect, expectAccessible, hostile, logIn, shoot } from './fixture'

test('a choice is answered, revised by its consult, and answered again', async ({ page, wb, codex }) => {
  await wb.api('POST', '/sessions', { name: 'lead', host: codex.host })
  await wb.api('POST', '/pause', { session: 'lead' })
  await wb.api('POST', '/tasks', { title: 'Store the results' })
  const options = [{ label: 'SQLite', consequence: 'One file, and no server to run.' }, { label: 'Postgres', consequence: 'Many writers, and a server to look after.' }]
  await wb.api('POST', '/decisions', { title: 'Where do results go?', context: 'Each run writes about **2 GB**.', options, recommended: 1, tasks: ['T-1'] }, 'lead')
  await page.goto('/decisions')
  await expect(page).toHaveURL('/decisions/D-1')
  const card = page.getByRole('region', { name: 'Card', exact: true })
  const answer = card.getByRole('region', { name: 'Answer', exact: true })
  await expect(card.getByRole('radio', { name: /SQLite.*recommended/ })).toBeVisible()
  await expect(card.getByRole('listitem')).toContainText('waits for D-1')
  await card.getByRole('radio', { name: /Postgres/ }).check()
  await card.getByRole('button', { name: 'Submit for revision 1' }).click()
  await expect(answer).toContainText('2. Postgres')

  await page.getByLabel('Ask about this decision').fill('change the card')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('article')).toContainText('I revised it.')
  const reconfirm = card.getByRole('region', { name: /revised after your answer/ })
  await expect(reconfirm).toContainText('Your answer to revision 1: 2. Postgres')
  await expect(reconfirm.locator('ins', { hasText: 'DuckDB' })).toBeVisible()
  await expect(answer).toHaveCount(0)
  await expectAccessible(page)
  await shoot(page, 'decisions-reconfirm')

  // A pick made on one revision is not carried into the next, though the words are.
  await card.getByRole('radio', { name: /DuckDB/ }).check()
  await card.getByRole('textbox').fill('for the queries')
  await wb.api('POST', '/decisions/D-1/revise', { options: [{ label: 'DuckDB' }, { label: 'Parquet' }] })
  await expect(card).toContainText('revised while you were answering')
  await expect(card.getByRole('radio', { checked: true })).toHaveCount(0)
  await card.getByRole('radio', { name: /DuckDB/ }).check()
  await card.getByRole('button', { name: 'Submit for revision 3' }).click()
  await answer.getByRole('button', { name: 'Accept' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click()
  await expect(card.getByRole('listitem')).toContainText('ready')
  expect(await wb.api('GET', '/decisions/D-1')).toMatchObject({ status: 'accepted', answer: { revision: 3, says: '1. DuckDB: for the queries' } })
  await page.getByRole('button', { name: /^Revisions/ }).click()
  await expect(page.getByRole('region', { name: 'Revision 3' }).locator('ins', { hasText: 'Parquet' })).toBeVisible()
  await shoot(page, 'decisions-accepted')
})

test('hostile cards stay text on a phone, where they are answered, confirmed and revised', async ({ page, wb }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  const options = [{ label: hostile, consequence: hostile }, { label: 'plain' }]
  const common = { title: hostile, context: `${hostile}\n\n![remote](http://127.0.0.1:9/i.png) [link](javascript:alert(4))` }
  await wb.api('POST', '/decisions', { ...common, questions: [{ prompt: hostile, options, recommended: 2 }, { prompt: 'And?', options, recommended: 1 }] })
  await wb.api('POST', '/decisions', { ...common, operation: `${hostile}\n${'x'.repeat(300)}\u202e end`, impact: hostile })
  await wb.api('POST', '/decisions', { ...common, options })
  await wb.api('POST', '/sessions/register', { name: 'voice', role: 'liaison' })
  await wb.api('POST', '/messages', { session: 'voice', text: hostile })
  await wb.api('POST', '/relays', { id: 'D-3', option: 2 }, 'voice')
  const [card, dialog] = [page.getByRole('region', { name: 'Card', exact: true }), page.getByRole('dialog')]
  const answer = card.getByRole('region', { name: 'Answer', exact: true })
  const open = async (id: string): Promise<void> => {
    await page.getByRole('link', { name: new RegExp(`· ${id} ·`) }).click()
    await expect(card.getByRole('heading').first()).toHaveText(hostile)
    await expect(page.locator('main').locator('img, script, a[href^=javascript]')).toHaveCount(0)
    expect(await card.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
  }
  const back = (): Promise<void> => page.getByRole('link', { name: 'Back to the decisions' }).click()

  await page.goto('/decisions')
  await open('D-1')
  await expectAccessible(page)
  await card.getByRole('button', { name: 'Take all recommendations' }).click()
  await dialog.getByRole('button', { name: 'Take all recommendations' }).click()
  await expect(answer).toContainText('→ 2. plain')

  await back()
  await open('D-2')
  await expect(card.locator('pre')).toHaveText(`${hostile}\n${'x'.repeat(300)}\\u202e end`)
  await expect(card).toContainText('not stated')
  await card.getByRole('button', { name: 'Refuse' }).click()
  await dialog.getByLabel('Why').fill(hostile)
  await dialog.getByRole('button', { name: 'Refuse' }).click()
  await expect(answer).toContainText(`refused: ${hostile}`)

  await back()
  await open('D-3')
  await card.getByRole('button', { name: 'Confirm' }).click()
  await expect(answer).toContainText('2. plain')
  await page.keyboard.press('e')
  await dialog.getByLabel('Option 3').fill('a third')
  await dialog.getByRole('button', { name: 'Revise' }).click()
  await expect(card.getByRole('radio')).toHaveCount(3)
  await expect(card).toContainText('Your answer to revision 1: 2. plain')

  await logIn(page, (await wb.api<Schema['IssuedToken']>('POST', '/tokens', { name: 'guest', kind: 'viewer' })).secret ?? '')
  await page.evaluate(() => localStorage.setItem('wb.language', 'zh-CN'))
  await page.goto('/decisions/D-3')
  const translated = page.getByRole('region', { name: '卡片', exact: true })
  await expect(translated.getByRole('group', { name: '选项' })).toContainText('a third')
  await expect(translated.locator('button, input, textarea')).toHaveCount(0)
})
