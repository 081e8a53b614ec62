// Reports the gzipped JavaScript that a first visit to each page loads from the committed build.
import console from 'node:console'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import process from 'node:process'
import { gzipSync } from 'node:zlib'

const budget = 250_000
const assets = join(import.meta.dirname, '../dist/assets')
const scripts = readdirSync(assets).filter((name) => name.endsWith('.js'))
const named = (prefix) => scripts.filter((name) => name.startsWith(`${prefix}-`))

for (const page of readdirSync(join(import.meta.dirname, '../src/features'))) {
  if (named(page).length === 0) throw new Error(`the build has no script for ${page}`)
  const loaded = new Set([...named('index'), ...named('stream.worker'), ...named(page)])
  let bytes = 0
  for (const name of loaded) {
    const code = readFileSync(join(assets, name), 'utf8')
    bytes += gzipSync(code).length
    for (const [, imported] of code.matchAll(/(?:from|import)\s*["']\.\/([^"']+\.js)["']/g)) loaded.add(imported)
  }
  console.log(`dashboard, first load of ${page}`.padEnd(40), `${Math.round(bytes / 1000)} KB gzipped (budget ${budget / 1000})`)
  if (bytes > budget) process.exitCode = 1
}
