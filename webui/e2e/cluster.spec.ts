import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Schema } from '../src/api/client'
import { expect, expectAccessible, hostile, shoot, test } from './fixture'
import { Slurm, slurmInstalled } from './slurm'

test('Cluster says what is unknown, and draws it as a gap', async ({ page, wb }) => {
  await page.goto('/cluster')
  await expect(page.getByRole('region', { name: 'My jobs' })).toContainText('not configured')
  await expect(page.getByRole('figure').filter({ hasText: 'Memory' })).toContainText(/\d+%/)
  await shoot(page, 'cluster-empty')

  // An hour of history cannot be waited for, so the real answer is given one.
  const cluster = await wb.api<Schema['Cluster']>('GET', '/cluster')
  const machine = cluster.machines![0]!
  machine.history.cpu = Array.from({ length: 60 }, (_, i) => (i >= 20 && i < 30 ? null : 50 + 30 * Math.sin(i / 4)))
  machine.cpu = { value: null, reason: 'timed_out', unknown: 'no answer in 5s' }
  await page.route('**/api/v1/cluster', (route) => route.fulfill({ json: cluster }))
  const chart = page.getByRole('img', { name: 'CPU over the last hour: 50 of 60 minutes measured' })
  await expect(chart.locator('[data-stretch]')).toHaveCount(2)
  await chart.hover({ position: { x: (await chart.boundingBox())!.width * (25 / 60), y: 10 } })
  await expect(page.getByRole('figure').filter({ has: chart })).toContainText(/unknown.*timed out · no answer in 5s.*not measured/)
  await expectAccessible(page)
  await shoot(page, 'cluster-gap')
})

test("a real job's log is read, and the job is linked and cancelled", async ({ page, wb }) => {
  test.skip(!slurmInstalled && !process.env.CI, 'install slurmctld, slurmd, slurm-client and munge')
  const slurm = new Slurm()
  try {
    await slurm.start()
    await wb.stop()
    wb.env.SLURM_CONF = slurm.conf
    for (const name of ['squeue', 'sinfo', 'scontrol', 'scancel', 'sacct']) if (existsSync(`/usr/bin/${name}`)) wb.install(name, `/usr/bin/${name}`)
    appendFileSync(join(wb.env.WB_HOME!, 'config.toml'), '\n[cluster.slurm]\nenabled = true\nallow_cancel = true\ninterval = "1s"\n')
    const id = slurm.run('sbatch', '--parsable', '--gres=gpu:1', '-J', hostile, '--wrap', 'echo "<b>step 1</b>"; sleep 600')
    await wb.start()
    await wb.api('POST', '/tasks', { title: 'Train' })

    await page.goto('/cluster')
    await expect(page.getByRole('region', { name: 'Free GPUs' })).toContainText('1 free of 4 · 2 on unusable nodes')
    await shoot(page, 'cluster')
    await page.getByRole('link', { name: hostile }).click()
    const job = page.getByRole('complementary', { name: `Job ${id}` })
    await expect(job).toContainText('<b>step 1</b>')
    await expectAccessible(page)
    await shoot(page, 'cluster-job')

    await page.keyboard.press('l')
    await page.getByLabel('Task', { exact: true }).fill('T-9')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('T-9')
    await page.getByLabel('Task', { exact: true }).fill('T-1')
    await page.keyboard.press('Enter')
    await job.getByRole('button', { name: 'Cancel the job' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel the job' }).click()
    await expect(job.getByText('cancelled', { exact: true })).toBeVisible()
  } finally {
    await slurm.stop()
  }
})
