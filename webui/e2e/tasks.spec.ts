import type { Locator, Page } from '@playwright/test'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Schema } from '../src/api/client'
import { expect, expectAccessible, hostile, logIn, shoot, test } from './fixture'
import { field, press, submit } from './forms'
import type { Workbench } from './workbench'

const row = (within: Page | Locator, id: string): Locator => within.locator(`[data-subject="task:${id}"]`)
const drawer = (page: Page): Locator => page.getByRole('complementary')

/** Runs an action by its button in the drawer, and sends its form. */
async function act(page: Page, button: string, values?: Record<string, string>): Promise<void> {
  await drawer(page).getByRole('button', { name: button, exact: true }).click()
  await submit(page, values)
}

async function report(wb: Workbench, id: string, summary = 'it works'): Promise<void> {
  await wb.api('POST', `/tasks/${id}/claim`, {}, 'parser')
  await wb.api('POST', `/tasks/${id}/report`, { summary }, 'parser')
}

/** T-1 → T-2 → T-3 and a lone T-4 in v1; T-5 has no version. */
async function plan(wb: Workbench): Promise<void> {
  const tasks = [{ title: 'lexer' }, { title: 'decoder', needs: ['lexer'] }, { title: 'gate', needs: ['decoder'] }, { title: 'manual' }]
  await wb.api('POST', '/apply', { versions: [{ name: 'v1' }], tasks: [...tasks.map((task) => ({ ...task, version: 'v1' })), { title: 'chore' }] })
  await wb.api('POST', '/sessions/register', { name: 'parser' })
}

async function expectLit(page: Page, lights: Record<string, string>): Promise<void> {
  for (const [id, light] of Object.entries(lights)) await expect(row(page, id)).toHaveAttribute('data-highlight', light)
}

test('the graph lights up by mouse and keyboard, and merges only what is accepted', async ({ page, wb }) => {
  await plan(wb)
  await page.goto('/tasks')
  await expect(page.getByRole('listbox')).toContainText('No version')

  await row(page, 'T-2').hover()
  await expectLit(page, { 'T-1': 'upstream', 'T-2': 'selected', 'T-3': 'downstream', 'T-4': 'dimmed' })
  await expect(row(page, 'T-1')).toContainText('↑')
  await expect(row(page, 'T-3')).toContainText('↓')
  await expect(row(page, 'T-1').locator('[data-line=upstream]')).toHaveCSS('stroke-dasharray', 'none')
  await expect(row(page, 'T-3').locator('[data-line=downstream]')).not.toHaveCSS('stroke-dasharray', 'none')
  await page.mouse.move(0, 0)
  await expectLit(page, { 'T-1': 'plain' })

  await page.getByRole('button', { name: 'New task' }).focus()
  await page.keyboard.press('Tab')
  await expectLit(page, { 'T-1': 'selected', 'T-3': 'downstream' })
  await page.keyboard.press('j')
  await page.keyboard.press('ArrowDown')
  await expectLit(page, { 'T-3': 'selected', 'T-1': 'upstream' })

  await row(page, 'T-1').click()
  await page.mouse.move(0, 0)
  await expect(page).toHaveURL('/tasks/T-1')
  await expectLit(page, { 'T-1': 'selected', 'T-2': 'downstream' })
  await report(wb, 'T-1')
  await expect(row(page, 'T-1')).toContainText('done, not yet accepted')
  await expect(page.locator('[data-merge]')).toHaveCount(0)
  await act(page, 'Accept', { Evidence: 'ran it' })
  await expect(row(page, 'T-1').locator('[data-merge]')).toHaveCount(1)
  await expect(drawer(page).getByRole('region', { name: 'Delivery' })).toContainText(/it works.*ran it.*Merged into v1/)

  await report(wb, 'T-2')
  await wb.api('POST', '/tasks/T-2/accept', { evidence: 'read it', no_merge: true })
  await expect(row(page, 'T-2')).toContainText('accepted, not merged')
  await expect(row(page, 'T-1')).toHaveCount(0)
  await expect(page.locator('[data-merge]')).toHaveCount(0)
  await page.getByRole('switch', { name: 'All history' }).click()
  await expect(row(page, 'T-1').locator('[data-merge]')).toHaveCount(1)

  await page.getByRole('searchbox').fill('gate')
  await expect(row(page, 'T-3')).toContainText('needs T-2')
  await expect(row(page, 'T-2')).toHaveCount(0)
})

test('forms take a task and a version through their lives, and keep input on a refusal', async ({ page, wb }) => {
  await page.goto('/tasks')
  await expect(page.getByText('No tasks yet')).toBeVisible()
  await shoot(page, 'tasks-empty')
  await page.keyboard.press('V')
  await submit(page, { Name: 'v1' })
  await expect(page.getByRole('option', { name: /^v1/, selected: true })).toBeVisible()
  await expect(page.locator('footer').getByText('release version')).toBeAttached()

  await page.keyboard.press('n')
  await field(page, 'Title').fill('lexer')
  await field(page, 'Needs').fill('T-99')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('T-99')
  await expect(field(page, 'Title')).toHaveValue('lexer')
  await shoot(page, 'tasks-form')
  await submit(page, { Needs: '' })
  await expect(row(page, 'T-1')).toHaveAttribute('aria-selected', 'true')

  await page.keyboard.press('e')
  await field(page, 'Labels').fill('core, fast')
  await wb.api('PATCH', '/tasks/T-1', { title: 'renamed meanwhile' })
  await submit(page)
  expect(await wb.api('GET', '/tasks/T-1')).toMatchObject({ title: 'renamed meanwhile', labels: ['core', 'fast'], version: 'v1' })

  await wb.api('POST', '/decisions', { title: 'which', options: [{ label: 'this' }, { label: 'that' }], tasks: ['T-1'] })
  await row(page, 'T-1').click()
  await expect(row(page, 'T-1')).toContainText('waits for decision D-1')
  await expect(drawer(page).getByRole('link', { name: 'D-1' })).toBeVisible()
  await page.keyboard.press('U')
  await submit(page)
  await act(page, 'Claim for yourself')
  await act(page, 'Free claim')
  await act(page, 'Claim for yourself')
  await act(page, 'Mark as blocked', { Why: 'no data' })
  await act(page, 'Unblock')
  await drawer(page).getByRole('button', { name: 'Report as done' }).click()
  await page.locator('input[type=file]').setInputFiles({ name: '曲线.txt', mimeType: 'text/plain', buffer: Buffer.from('a plot') })
  await submit(page, { Summary: 'first try' })
  expect(await wb.api('GET', '/tasks/T-1')).toMatchObject({ report: { attachments: [{ name: '曲线.txt', size: 6 }] } })
  await act(page, 'Reject', { Why: 'too slow' })
  await page.keyboard.press('m')
  await submit(page, { Note: 'dropping it' })
  await page.keyboard.press('x')
  await submit(page)
  await act(page, 'Reopen')
  await expect(drawer(page).getByRole('region', { name: 'History' })).toContainText(/Reopened.*Cancelled.*dropping it.*too slow.*first try.*Unblocked.*no data.*Unclaimed/s)

  await wb.api('POST', '/sessions/register', { name: 'parser' })
  await wb.api('POST', '/sessions/register', { name: 'desk', role: 'liaison' })
  await report(wb, 'T-1')
  await wb.api('POST', '/messages', { session: 'desk', text: 'looks right, take it' })
  await wb.api('POST', '/relays', { id: 'T-1' }, 'desk')
  await expect(drawer(page).getByRole('region', { name: 'Relayed for you to confirm' })).toContainText('looks right, take it')
  await shoot(page, 'tasks-relay')
  await page.keyboard.press('C')
  await expect(drawer(page)).toContainText('accepted into v1')

  await drawer(page).getByRole('link', { name: 'v1' }).click()
  await expect(drawer(page)).toContainText('1 of 1 accepted')
  await act(page, 'Edit', { Goal: 'read input' })
  await act(page, 'Release version')
  expect(await wb.api('GET', '/versions/v1')).toMatchObject({ status: 'released', goal: 'read input' })
})

test('hostile text stays text in every view, and a viewer has no controls', async ({ page, wb }) => {
  await plan(wb)
  await wb.api('PATCH', '/versions/v1', { goal: hostile })
  await wb.api('PATCH', '/tasks/T-1', { title: hostile, body: hostile, criteria: hostile, repo: hostile, labels: [hostile], paths: [hostile] })
  await wb.api('POST', '/tasks/T-1/note', { text: hostile })
  await report(wb, 'T-1', hostile)
  await wb.api('POST', '/tasks/T-1/accept', { evidence: hostile })
  await wb.api('PATCH', '/tasks/T-2', { check: hostile })
  await wb.api('POST', '/tasks/T-2/claim', {}, 'parser')
  await wb.api('POST', '/tasks/T-2/block', { why: hostile }, 'parser')
  await logIn(page, (await wb.api<Schema['IssuedToken']>('POST', '/tokens', { name: 'guest' })).secret ?? '')

  await page.goto('/tasks/T-1')
  await expect(row(page, 'T-1')).toContainText(hostile)
  await expect(page.getByRole('option', { name: /^v1/ })).toContainText(hostile)
  await expect(drawer(page).getByRole('heading', { name: hostile })).toBeVisible()
  for (const name of ['Criteria', 'Body', 'Delivery', 'History']) await expect(drawer(page).getByRole('region', { name })).toContainText(hostile)
  await expect(drawer(page).getByRole('definition').filter({ hasText: '<img src=x onerror=alert(1)>' })).toHaveCount(3)
  await expect(page.locator('main img, main script')).toHaveCount(0)
  await shoot(page, 'tasks-hostile')

  await drawer(page).getByRole('link', { name: /T-2/ }).click()
  await expect(drawer(page).getByRole('region', { name: 'Blocked by' })).toContainText(hostile)
  await expect(drawer(page).locator('code')).toHaveText(hostile)
  await expect(page.getByRole('button', { name: /New task|Add a version|Edit|Unblock/ })).toHaveCount(0)
  for (const key of ['e', 'n', 'x', 'h', 'v']) await page.keyboard.press(key)
  await expect(row(page.getByRole('listbox', { name: 'List' }), 'T-1')).toContainText(hostile)
  await page.keyboard.press('v')
  await expect(row(page.getByRole('region', { name: 'Accepted' }), 'T-1')).toContainText(hostile)
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await page.goto('/tasks/T-99')
  await expect(drawer(page)).toContainText('This could not be loaded')
})

test('a long graph keeps only visible rows, and reaches any of them', async ({ page, wb }) => {
  const tasks = Array.from({ length: 600 }, (_, i) => ({ title: `step ${i + 1}`, needs: i ? [`step ${i}`] : [] }))
  await wb.api('POST', '/apply', { tasks })
  await page.goto('/tasks/T-300')
  await expect(row(page, 'T-300')).toBeInViewport()
  expect(await page.locator('[role=option]').count()).toBeLessThan(60)
  await page.keyboard.press('G')
  await expect(page).toHaveURL('/tasks/T-600')
  await expect(row(page, 'T-600')).toBeInViewport()
  await expectLit(page, { 'T-599': 'upstream' })
  await page.keyboard.press('g')
  await expect(page).toHaveURL('/tasks/T-1')
  await page.keyboard.press('v')
  await expect(row(page.getByRole('listbox', { name: 'List' }), 'T-1')).toBeVisible()
  await page.keyboard.press('G')
  await expect(row(page, 'T-600')).toBeInViewport()
})

test.describe('on the sample project', () => {
  test.use({ sample: true })

  test('the graph, list, board and drawers are accessible, and speak Chinese', async ({ page, wb }) => {
    const { items } = await wb.api<{ items: Schema['Task'][] }>('GET', '/tasks?status=done')
    const done = items[0]?.id ?? ''
    await page.goto('/tasks')
    await expect(row(page, done)).toBeVisible()
    await shoot(page, 'tasks-graph')
    await row(page, done).click()
    await expectLit(page, { [done]: 'selected' })
    await expect(drawer(page).getByRole('region', { name: 'Delivery' })).toContainText('not accepted')
    await expectAccessible(page)
    await shoot(page, 'tasks-drawer')
    await page.keyboard.press('Escape')

    await page.keyboard.press('f')
    await page.getByRole('combobox', { name: 'Status' }).selectOption('done')
    await expect(page.getByRole('listbox', { name: 'List' }).getByRole('option')).toHaveCount(items.length)
    await page.getByRole('button', { name: 'Clear filter' }).click()
    await shoot(page, 'tasks-list')

    await page.getByRole('button', { name: 'Board' }).click()
    await expect(page.getByRole('region', { name: 'Done, not yet accepted' }).getByRole('option')).toHaveCount(items.length)
    await expect(page.getByRole('region', { name: 'Doing' }).getByRole('option').first()).toBeVisible()
    await page.keyboard.press('ArrowRight')
    await expect(page.getByRole('region', { name: 'Doing' }).getByRole('option', { selected: true })).toBeVisible()
    await expectAccessible(page)
    await shoot(page, 'tasks-board')

    await page.evaluate(() => localStorage.setItem('wb.language', 'zh-CN'))
    await page.goto(`/tasks?version=${items[0]?.version}`)
    await expect(drawer(page).getByRole('region', { name: '关键路径' })).toBeVisible()
    await page.keyboard.press('h')
    await expect(row(page, done)).toContainText('已报告，待验收')
    await shoot(page, 'tasks-chinese')
  })
})

test('imported work is marked as unverified in every view, and draws no merge', async ({ page, wb }) => {
  const file = join(wb.home, 'issues.jsonl')
  writeFileSync(file, JSON.stringify({ id: 'bd-a1b2', title: '旧任务', status: 'closed', issue_type: 'task' }))
  await wb.run('import', file)
  await page.goto('/tasks/T-1')
  await expect(drawer(page)).toContainText(/imported, unverified.*time not recorded.*Beads · bd-a1b2/s)
  await page.keyboard.press('h')
  for (const view of ['Graph', 'List', 'Board']) {
    await page.getByRole('button', { name: view, exact: true }).click()
    await expect(row(page, 'T-1')).toContainText('accepted, not merged')
    await expect(row(page, 'T-1')).toContainText('imported')
    await expect(row(page, 'T-1')).not.toContainText(/stated|checked/)
  }
  await shoot(page, 'tasks-imported')
})

test('the footer offers the verbs of the task under the cursor', async ({ page, wb }) => {
  await wb.api('POST', '/apply', { tasks: [{ title: 'wanted' }, { title: 'dropped' }] })
  await wb.api('POST', '/tasks/T-2/cancel', { why: 'not needed' })
  await page.goto('/tasks/T-1')
  await expect(page.getByRole('status', { name: 'live' })).toBeVisible()
  const footer = page.locator('footer')
  await expect(footer).toContainText('xcancel')
  await press(page, 'h', 'history')
  await row(page, 'T-2').click()
  await expect(footer).toContainText('oreopen')
  await expect(footer).not.toContainText('xcancel')
})
