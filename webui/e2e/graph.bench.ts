import type { Page } from '@playwright/test'
import { cpus, loadavg } from 'node:os'
import { expect, test } from './fixture'

const taskCount = 10_000
const versionCount = 10
/** The threshold of the Long Animation Frames API, in milliseconds. */
const longFrame = 50

/** Each task needs up to three of the eight before it, the same on every run. */
function largePlan(): object {
  let seed = 1
  const random = (below: number): number => (seed = (seed * 48271) % 2147483647) % below
  const versions = Array.from({ length: versionCount }, (_, i) => ({ name: `v${i + 1}` }))
  const tasks = Array.from({ length: taskCount }, (_, i) => ({
    key: `k${i}`,
    title: `Step ${i + 1} of a long plan`,
    version: `v${Math.floor((i * versionCount) / taskCount) + 1}`,
    needs: [...new Set(Array.from({ length: i ? 1 + random(3) : 0 }, () => `k${Math.max(i - 1 - random(8), 0)}`))],
  }))
  return { versions, tasks }
}

function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b)
  const at = (share: number): string => (sorted[Math.ceil(share * sorted.length) - 1] ?? NaN).toFixed(0)
  return `median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms`
}

interface TraceEvent {
  name: string
  pid: number
  tid: number
  /** CPU time, in microseconds. */
  tdur?: number
  args?: { name?: string }
}

/** The CPU time of each task on the page's main thread, in milliseconds. Unlike frames, it does not count waiting for a busy machine. */
function mainThreadTasks(trace: Buffer): number[] {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] }
  const main = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ pid, tid }) => `${pid}/${tid}`))
  return traceEvents.filter(({ name, pid, tid }) => name === 'RunTask' && main.has(`${pid}/${tid}`)).map(({ tdur = 0 }) => tdur / 1000)
}

/** Prints the time between frames, the main thread's work, and the most rows in the DOM, while some work goes on. */
async function measure(page: Page, name: string, work: () => Promise<unknown>): Promise<void> {
  const browser = page.context().browser()!
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] })
  const recording = await page.evaluateHandle(() => {
    const record = { gaps: [] as number[], rows: 0, running: true }
    let before: number | undefined
    requestAnimationFrame(function frame(now) {
      if (before !== undefined) record.gaps.push(now - before)
      before = now
      record.rows = Math.max(record.rows, document.querySelectorAll('[role=option]').length)
      if (record.running) requestAnimationFrame(frame)
    })
    return record
  })
  await work()
  const { gaps, rows } = await recording.evaluate((record) => Object.assign(record, { running: false }))
  const long = gaps.filter((gap) => Math.round(gap) > longFrame).length
  const tasks = mainThreadTasks(await browser.stopTracing())
  const busy = tasks.reduce((sum, task) => sum + task, 0)
  const longest = tasks.reduce((most, task) => Math.max(most, task))
  console.log(`${name}: at most ${rows} rows in the DOM`)
  console.log(`  frames       ${long} of ${gaps.length} over ${longFrame} ms; ${spread(gaps)}`)
  console.log(`  main thread  ${(busy / gaps.length).toFixed(1)} ms of CPU a frame; longest task ${longest.toFixed(0)} ms of CPU`)
}

function scroll(page: Page, pixelsAFrame: number, frames: number): Promise<void> {
  return page.getByRole('listbox').evaluate(
    async (list, { pixelsAFrame, frames }) => {
      for (let i = 0; i < frames; i++) {
        list.scrollTop += pixelsAFrame
        await new Promise(requestAnimationFrame)
      }
    },
    { pixelsAFrame, frames },
  )
}

test(`the graph of ${taskCount} tasks`, async ({ page, wb }) => {
  await wb.api('POST', '/apply', largePlan())
  console.log(`${cpus().length} cores, load ${loadavg()[0]?.toFixed(1)}, Chromium with no GPU, 1440x900`)
  await page.goto(`/tasks/T-${taskCount / 2}`)
  await expect(page.locator('[data-highlight=selected]')).toBeInViewport()
  await page.keyboard.press('Escape')

  await measure(page, 'scroll 40 px a frame', () => scroll(page, 40, 150))
  await measure(page, 'scroll 200 px a frame', () => scroll(page, 200, 60))
  await measure(page, 'highlight by hover', async () => {
    for (let i = 0; i < 20; i++) {
      await page.mouse.move(600, 130 + 34 * i)
      await page.waitForTimeout(200)
    }
  })
  await page.mouse.move(0, 0)
  await measure(page, 'highlight by holding j', async () => {
    for (let i = 0; i < 60; i++) {
      await page.keyboard.press('j')
      await page.waitForTimeout(30)
    }
  })
  await expect(page.locator('[data-highlight=selected][aria-selected=true]')).toBeInViewport()
})
