// Prints the licence of each package whose code is in the dashboard's build.
import console from 'node:console'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'

const root = join(import.meta.dirname, '..')
const fileName = 'licences.json'
const { output } = await build({ root, logLevel: 'error', build: { write: false, license: { fileName } } })
const bundled = JSON.parse(output.find((file) => file.fileName === fileName).source)

// These put their own styles and helpers in the build, without being imported by a script.
const tools = [['tailwindcss', 'LICENSE'], ['vite', 'LICENSE.md'], ['rolldown', 'LICENSE']].map(([name, file]) => {
  const read = (path) => readFileSync(join(root, 'node_modules', name, path), 'utf8')
  const [text] = read(file).split('# Licenses of bundled dependencies')
  return { name, version: JSON.parse(read('package.json')).version, text }
})

const font = output.find((file) => /\.(woff2?|[ot]tf)$/.test(file.fileName))
if (font) throw new Error(`${font.fileName} is bundled; add its licence here`)

for (const { name, version, identifier, text } of [...bundled, ...tools]) {
  if (!text && !identifier) throw new Error(`${name} states no licence`)
  console.log(`\n======== ${name} ${version} (dashboard) ========\n`)
  console.log(text?.trim() ?? `${identifier}. The package names this licence, and carries no copy of its text.`)
}
