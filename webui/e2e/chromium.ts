import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The browser that CHROMIUM names, or the one on PATH. */
export function chromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((folder) => join(folder, name)))
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path))
}
