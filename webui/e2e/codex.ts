import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { Schema } from '../src/api/client'
import { binary, webui } from './build'
import { test as base, expect } from './fixture'

const program = join(webui, '.cache', 'bin', 'webbridge')
const pinned = join(webui, '..', 'internal', 'agenttest', 'node_modules', '.bin', 'codex')
let built: Promise<unknown> | undefined

/** A bridge with the pinned Codex and the fake model, whose scripts are in internal/webbridge. */
interface Codex {
  host: string
  /** The bridge's directory: a git repository with no commit. */
  project: string
  /** Lets the reply to "tell a story" go on from its first words. */
  finishStory: () => void
}

export const test = base.extend<{ codex: Codex }>({
  codex: async ({ wb }, provide) => {
    base.skip(!process.env.CI && !existsSync(pinned), 'the pinned Codex is not installed; run `npm ci --ignore-scripts --prefix internal/agenttest`')
    await (built ??= promisify(execFile)('go', ['test', '-c', '-o', program, '../internal/webbridge'], { cwd: webui }))
    // This PATH is where it finds Node and the basics. The bridge gets an environment of its own.
    const env = { PATH: process.env.PATH, HOME: process.env.HOME, CI: 'true', WEBBRIDGE_HOME: wb.env.WB_HOME, WEBBRIDGE_BINARY: binary }
    const bridge = spawn(program, { env, cwd: webui })
    const closed = once(bridge, 'close')
    let output = ''
    for (const stream of [bridge.stdout, bridge.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk.toString()))
    const hosts = async (): Promise<string[]> => {
      const { bridges } = await wb.api<Schema['Status']>('GET', '/status')
      return (bridges ?? []).flatMap((one) => one.hosts ?? []).flatMap((host) => (host.available ? [host.name] : []))
    }
    try {
      await expect.poll(hosts, { timeout: 90_000 }).toEqual(['codex'])
      await provide({ host: 'codex', project: /^project: (.+)$/m.exec(output)![1]!, finishStory: () => void bridge.stdin.write('\n') })
    } finally {
      bridge.stdin.end()
      const [code] = await closed
      expect(code, output).toBe(0)
    }
  },
})
