import { execFileSync } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'

export const webui = resolve(import.meta.dirname, '..')
/** WB_E2E_BINARY names a finished program to test, such as a release's. */
export const binary = process.env.WB_E2E_BINARY ?? join(webui, '.cache', 'bin', 'wb')

function filesOf(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
  return entries.filter((entry) => entry.isFile()).map((entry) => relative(folder, join(entry.parentPath, entry.name)))
}

/** Builds wb with the dashboard as src has it now. An overlay stands in for dist, which stays as committed. */
export default function build(): void {
  if (process.env.WB_E2E_BINARY) return
  const [committed, fresh, overlay] = [join(webui, 'dist'), join(webui, '.cache', 'dist'), join(webui, '.cache', 'overlay.json')]
  const run = (program: string, ...args: string[]): unknown => execFileSync(program, args, { cwd: webui, stdio: 'inherit' })
  run(join(webui, 'node_modules', '.bin', 'vite'), 'build', '--logLevel', 'warn', '--outDir', fresh)
  const removed = filesOf(committed).map((name) => [join(committed, name), ''])
  const added = filesOf(fresh).map((name) => [join(committed, name), join(fresh, name)])
  writeFileSync(overlay, JSON.stringify({ Replace: Object.fromEntries([...removed, ...added]) }))
  run('go', 'build', '-overlay', overlay, '-ldflags', '-s -w', '-o', binary, '../cmd/wb')
}
