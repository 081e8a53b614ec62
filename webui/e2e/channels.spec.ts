import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, shoot, test } from './fixture'
import { dismiss, send } from './forms'

test('a channel that fails shows on Overview, and each can be tested', async ({ page, wb }) => {
  const hooks = createServer((request, response) => response.writeHead(request.url === '/team' ? 200 : 404).end()).listen(0, '127.0.0.1')
  try {
    await once(hooks, 'listening')
    const { port } = hooks.address() as AddressInfo
    await wb.stop()
    for (const name of ['team', 'gone']) appendFileSync(join(wb.home, 'wb', 'config.toml'), `\n[[notify]]\nname = "${name}"\nurl = "http://127.0.0.1:${port}/${name}"\n`)
    await wb.start()
    await wb.api('POST', '/sessions/register', { name: 'parser' })
    await wb.api('POST', '/escalations', { kind: 'major', text: 'the disk is full' }, 'parser')

    await page.goto('/')
    const channels = page.getByRole('region', { name: 'Notification channels' })
    await expect(channels.getByRole('listitem')).toHaveText([/^team.*working/, /^gone.*failing.*404/])
    await expect(page.getByRole('region', { name: 'Problems' })).toContainText('channel-failing:gone')
    await shoot(page, 'overview-channels')
    await channels.getByRole('button', { name: 'Send a test to each' }).click()
    await send(page)
    await dismiss(page, /team · the test went out\s+gone · the test failed.*404/)
  } finally {
    hooks.closeAllConnections()
    hooks.close()
  }
})
