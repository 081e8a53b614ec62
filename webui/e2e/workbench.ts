import { expect } from '@playwright/test'
import { execFile, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import type { Schema } from '../src/api/client'
import { binary } from './build'

/** The real binary in a scratch home. Its PATH holds a few basics, and no agent program unless a test installs one. */
export class Workbench {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'wb')))
  readonly bin = join(this.home, 'bin')
  /** The whole environment of everything that is run. */
  readonly env: Record<string, string> = { HOME: this.home, PATH: this.bin, TMPDIR: this.home, LANG: 'C.UTF-8', WB_HOME: join(this.home, 'wb') }
  url = ''
  token = ''
  private server?: ChildProcess
  private readonly children: ChildProcess[] = []

  constructor() {
    mkdirSync(this.bin)
    this.install('wb', binary)
    for (const name of ['sh', 'bash', 'env', 'cat', 'echo', 'ls', 'sleep', 'touch', 'git']) this.install(name, realpathOf(name))
  }

  install(name: string, path: string): void {
    symlinkSync(path, join(this.bin, name))
  }

  /** Runs `wb ARGS --json`, and gives what it printed. */
  async run<T = { id: string }>(...args: string[]): Promise<T> {
    const { stdout } = await promisify(execFile)(binary, [...args, '--json'], { env: this.env, cwd: this.home, maxBuffer: 1 << 28 })
    return (stdout ? JSON.parse(stdout) : undefined) as T
  }

  /** Calls the API as the owner, or as a session. It is quicker than run. */
  async api<T = { id: string }>(method: string, path: string, body?: object, session?: string): Promise<T> {
    const headers = { Authorization: `Bearer ${this.token}`, ...(session && { 'Wb-Session': encodeURIComponent(session) }) }
    const response = await fetch(`${this.url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) })
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`)
    return (await response.json()) as T
  }

  async upload(name: string, body: string | Buffer): Promise<Schema['Attachment']> {
    const response = await fetch(`${this.url}/api/v1/uploads`, { method: 'POST', headers: { Authorization: `Bearer ${this.token}` }, body: new Uint8Array(Buffer.from(body)) })
    return { ...((await response.json()) as Schema['Attachment']), name }
  }

  /** Starts `wb ARGS`, which is stopped when the test ends. */
  spawn(...args: string[]): ChildProcess {
    const child = spawn(binary, args, { env: this.env, cwd: this.home, stdio: ['ignore', 'pipe', 'ignore'] })
    this.children.push(child)
    return child
  }

  /** Starts the server, on the same port as before if it has run. */
  async start(): Promise<void> {
    await this.run('init', '--port', this.url ? new URL(this.url).port : '0')
    this.server = this.spawn('serve')
    await this.answering()
  }

  /** Serves the sample project, which cannot be restarted. */
  async startSample(): Promise<void> {
    this.server = this.spawn('demo', '--serve')
    this.env.WB_HOME = await firstLine(this.server)
    await this.answering()
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (this.server) await end(this.server, signal)
  }

  async remove(): Promise<void> {
    for (const child of this.children.toReversed()) await end(child, 'SIGTERM')
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 })
  }

  private async answering(): Promise<void> {
    await expect(async () => {
      const status = await this.run<Schema['Status']>('status')
      expect(status.pid).toBe(this.server?.pid)
      this.url = status.url
      this.token = readFileSync(status.token_file, 'utf8').trim()
    }).toPass({ intervals: [50, 100], timeout: 90_000 })
  }
}

export async function firstLine(child: ChildProcess): Promise<string> {
  for await (const line of createInterface({ input: child.stdout! })) return line
  throw new Error(`${child.spawnargs.join(' ')} printed nothing`)
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return
  child.kill(signal)
  await once(child, 'exit')
}

function realpathOf(name: string): string {
  try {
    return realpathSync(join('/usr/bin', name))
  } catch {
    return join('/bin', name)
  }
}
