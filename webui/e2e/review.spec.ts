import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Schema } from '../src/api/client'
import { test } from './codex'
import { expect, expectAccessible, hostile, logIn, shoot } from './fixture'
import { dismiss, press, send, submit } from './forms'

const plot = `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="120" onload="alert(4)"><script>alert(5)</script>
  <image href="http://127.0.0.1:9/i.png"/><path d="M10 10C60 100 120 105 310 110" style="fill:none;stroke:teal;stroke-width:2"/></svg>`

test('work is started, sent back, reviewed, checked, integrated and landed, and its cost is shown', async ({ page, wb, codex }) => {
  function commit(folder: string, files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
    const git = (...args: string[]): unknown => execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd: folder, env: wb.env })
    git('add', '.')
    git('commit', '--message', 'Change the price')
  }
  async function start(id: string, agent?: string): Promise<string> {
    await page.goto(`/tasks/${id}`)
    await press(page, 'S', 'start')
    if (agent) await submit(page, { Agent: agent })
    await expect(page.getByRole('complementary')).toContainText(/Worktree\S+ready/)
    return (await wb.api<Schema['Task']>('GET', `/tasks/${id}`)).worktree?.directory ?? ''
  }
  const region = (name: string) => page.getByRole('region', { name, exact: true })
  const [main, checks, hold] = [page.getByRole('main'), region('Checks').getByRole('listitem'), join(codex.project, '.git', 'hold')]

  commit(codex.project, { 'price.txt': '# 价目表\n\nprice 10\ncurrency EUR\n' })
  const tasks = [{ title: '降低价格 cut the price', check: 'unit', criteria: hostile }, { title: 'give it away', check: 'unit' }, { title: 'tell the shops' }]
  await wb.api('POST', '/apply', { versions: [{ name: 'v1' }], tasks: tasks.map((task) => ({ ...task, version: 'v1' })) })

  // The executor is real, and the test does its work for it.
  const worktree = await start('T-1')
  await expect.poll(async () => (await wb.api<Schema['UsageReport']>('GET', '/usage')).total.turns).toBeGreaterThan(0)
  commit(worktree, { 'price.txt': '# 价目表\n\nprice free\ncurrency EUR\n' })
  await wb.api('POST', '/tasks/T-1/report', { summary: 'All tests pass' }, 't1')
  await expect(page.getByRole('complementary')).toContainText('sent back by wb')
  await press(page, 'w', 'review')
  await expect(page).toHaveURL('/tasks/T-1/review')
  await expect(checks.first()).toContainText(/failed.*exit 3.*the price is no number/s)
  await expect(page.getByRole('button', { name: 'Accept', exact: true })).toHaveCount(0)

  commit(worktree, { 'price.txt': '# 价目表\n\nprice 8\ncurrency EUR\n', 'note.html': `${hostile}\nab\u202ecd\n` })
  const attachments = [await wb.upload('loss.svg', plot), await wb.upload('shot.png', await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: 48 } })), await wb.upload('log.html', hostile)]
  const report = (): Promise<unknown> => wb.api('POST', '/tasks/T-1/report', { summary: `It is **8** now. ${hostile}`, attachments }, 't1')
  await report()
  await expect(checks.first()).toContainText(/passed.*exit 0/s)
  await expect(region('Diff').locator('del')).toHaveText(['price 10'])
  await expect(region('Diff').locator('ins')).toHaveText([hostile, 'ab\\u202ecd', 'price 8'])
  await expect(region('Diff').locator('ins').last().locator('..')).toHaveText('3+price 8')
  await expect(region('Criteria')).toContainText(hostile)
  await expect(page.getByRole('group', { name: 'log.html' })).toHaveText(hostile)
  await expect(page.getByRole('img', { name: 'shot.png' })).toHaveJSProperty('naturalWidth', 400)
  await expect(page.getByRole('img', { name: 'loss.svg' })).toHaveJSProperty('naturalWidth', 320)
  await expect(main.locator('img, script, iframe, object')).toHaveCount(2)
  await expectAccessible(page)
  await shoot(page, 'review')
  const [saved] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Download loss.svg' }).click()])
  expect(readFileSync(await saved.path(), 'utf8')).toBe(plot)
  await page.getByRole('button', { name: 'Enlarge loss.svg' }).click()
  await expect(page.getByRole('dialog').getByRole('img')).toHaveJSProperty('naturalWidth', 320)
  await dismiss(page, 'oss.svg')
  await press(page, 'n', 'next file')
  await page.keyboard.press('Enter')
  await expect(region('Diff').locator('ins')).toHaveText(['price 8'])

  await press(page, 'r', 'reject')
  await submit(page, { Why: 'say why 8' })
  await expect(main).toContainText('No report is under review.')
  await report()
  await expect(main).toContainText('check passed')
  writeFileSync(hold, '')
  await press(page, 'y', 'run its check')
  await expect(checks.first()).toContainText('running')
  await press(page, 'a', 'accept')
  await submit(page, { Evidence: 'read the diff' })
  await expect(page.getByText('T-1 is not accepted yet: integration pending')).toBeVisible()
  await expect(main).toContainText('done, not yet acceptedintegration pending')
  rmSync(hold)
  await expect(main).toContainText('accepted into v1checked by wb')

  // With a second agent to choose, starting asks which. It is kept out of the project, which must be clean to land.
  await wb.api('POST', '/definitions', { kind: 'agent', name: 'giver', scope: 'user' })
  commit(await start('T-2', 'giver'), { 'price.txt': 'price free\n' })
  expect(await wb.api('GET', '/sessions/t2')).toMatchObject({ agent: 'giver' })
  await wb.api('POST', '/tasks/T-2/report', { summary: 'It is a gift' }, 't2')
  await expect(page.getByRole('complementary')).toContainText('sent back by wb')
  await press(page, 'O', 'override the check')
  await submit(page, { Evidence: 'a gift has no number' })
  await expect(region('Delivery')).toContainText('check overridden by the person')
  await shoot(page, 'task-overridden')
  await wb.api('POST', '/sessions/register', { name: 'clerk' })
  await wb.api('POST', '/tasks/T-3/claim', {}, 'clerk')
  await wb.api('POST', '/tasks/T-3/report', { summary: 'told' }, 'clerk')
  await wb.api('POST', '/tasks/T-3/accept', { evidence: 'they said so' })

  await page.getByRole('complementary').getByRole('link', { name: 'v1' }).click()
  await expect(region('Release notes')).toContainText('降低价格')
  await page.context().grantPermissions(['clipboard-read'])
  await press(page, 'c', 'copy notes')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe((await wb.api<Schema['Version']>('GET', '/versions/v1')).notes)
  await press(page, 'h', 'history')
  for (const [view, proofs] of [['Graph', ['checked by wb', 'check overridden', 'stated by the acceptor']], ['List', ['checked by wb', 'check overridden', 'stated by the acceptor']], ['Board', ['checked', 'overridden', 'stated']]] as const) {
    await page.getByRole('button', { name: view, exact: true }).click()
    for (const [index, proof] of proofs.entries()) await expect(page.locator(`[data-subject="task:T-${index + 1}"]`)).toContainText(proof)
    await shoot(page, `proofs-${view}`)
  }
  await press(page, 'I', 'land')
  await send(page)
  await dismiss(page, /went from \w+ to \w+/)
  expect(readFileSync(join(codex.project, 'price.txt'), 'utf8')).toBe('price free\n')

  // Codex reports tokens and no cost.
  await page.keyboard.press('1')
  await expect(page.getByRole('table', { name: 'Sessions' }).getByRole('row', { name: /^t1/ })).toHaveText(/^t1\d+[\d.]+k?unknown$/)
  await press(page, 'b', 'set a budget')
  await send(page, { For: 'task', Which: 'T-1', Tokens: 'plenty' })
  await expect(page.getByRole('alert')).toContainText('is not an amount')
  await submit(page, { Tokens: '100' })
  await expect(region('Budgets')).toContainText(/T-1.*spent.*% of 100 tokens/s)
  await shoot(page, 'overview-cost')
  await press(page, '$', 'all cost')
  await expect(page).toHaveURL('/usage')
  await page.reload()
  await expect(page.getByRole('table', { name: 'Tasks' })).toContainText('降低价格')
  await page.keyboard.press('j')
  await press(page, 'e', 'edit')
  await submit(page, { Tokens: '2M' })
  await expect(region('Budgets')).toContainText(/within.*0% of 2M tokens/s)
  await shoot(page, 'usage')
  await press(page, 'x', 'remove the budget')
  await submit(page)
  await expect(region('Budgets')).toContainText('No budget is set')

  await wb.api('POST', '/tasks', { title: 'left to review' })
  await wb.api('POST', '/tasks/T-4/claim', {}, 'clerk')
  await wb.api('POST', '/tasks/T-4/report', { summary: 'for the viewer' }, 'clerk')
  await logIn(page, (await wb.api<Schema['IssuedToken']>('POST', '/tokens', { name: 'guest' })).secret ?? '')
  await page.goto('/tasks/T-4/review')
  await expect(main).toContainText('The report names no commit')
  await expect(main.getByRole('button')).toHaveCount(0)
})
