import { expect } from '@playwright/test'
import { execFileSync, spawn, type ChildProcess } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { userInfo } from 'node:os'

export const slurmInstalled = ['/usr/sbin/munged', '/usr/sbin/slurmctld', '/usr/sbin/slurmd', '/usr/bin/sbatch'].every((path) => existsSync(path))

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** A real, private Slurm on loopback, as in internal/slurmtest: one node with two stand-in GPUs, and one that is down. */
export class Slurm {
  private readonly dir = mkdtempSync('/tmp/wb-slurm')
  readonly conf = `${this.dir}/slurm.conf`
  private readonly options = { cwd: this.dir, env: { SLURM_CONF: this.conf, PATH: '/usr/bin:/usr/sbin:/bin' } }
  private readonly daemons: ChildProcess[] = []

  async start(): Promise<void> {
    const { dir } = this
    const { username } = userInfo()
    const node = 'NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=8000 Gres=gpu:a100:2'
    const settings = `ClusterName=wbtest SlurmctldHost=localhost SlurmctldPort=${await freePort()} SlurmUser=${username} SlurmdUser=${username}
      AuthInfo=socket=${dir}/munge StateSaveLocation=${dir}/state SlurmdSpoolDir=${dir}/%n SlurmctldPidFile=${dir}/controller.pid SlurmdPidFile=${dir}/%n.pid
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny ProctrackType=proctrack/linuxproc TaskPlugin=task/none MpiDefault=none MailProg=/bin/true
      SelectType=select/cons_tres SelectTypeParameters=CR_Core SlurmdParameters=config_overrides SchedulerParameters=batch_sched_delay=0,sched_interval=1
      ReturnToService=2 KillWait=1 GresTypes=gpu`.split(/\s+/)
    const nodes = [`NodeName=gpu1 ${node} Port=${await freePort()}`, `NodeName=gpu2 ${node} Port=${await freePort()} State=DOWN`]
    chmodSync(dir, 0o755)
    writeFileSync(this.conf, [...settings, ...nodes, 'PartitionName=main Nodes=ALL Default=YES', ''].join('\n'))
    writeFileSync(`${dir}/gres.conf`, 'NodeName=gpu[1-2] Name=gpu Type=a100 File=/dev/null,/dev/zero\n')
    writeFileSync(`${dir}/munge.key`, randomBytes(64), { mode: 0o600 })
    this.daemon('munged', '-F', '--force', `--key-file=${dir}/munge.key`, `--socket=${dir}/munge`, `--pid-file=${dir}/munge.pid`, `--seed-file=${dir}/munge.seed`)
    await expect.poll(() => existsSync(`${dir}/munge`)).toBe(true)
    this.daemon('slurmctld', '-D')
    this.daemon('slurmd', '-D', '-N', 'gpu1')
    await expect(() => expect(this.run('sinfo', '-h', '-n', 'gpu1', '-o', '%t')).toBe('idle')).toPass({ intervals: [100] })
  }

  run(program: string, ...args: string[]): string {
    return execFileSync(program, args, { ...this.options, encoding: 'utf8' }).trim()
  }

  async stop(): Promise<void> {
    try {
      this.run('scancel', '--me')
      await expect.poll(() => this.run('squeue', '-h')).toBe('')
    } finally {
      for (const daemon of this.daemons.toReversed()) if (daemon.kill()) await once(daemon, 'exit')
      rmSync(this.dir, { recursive: true, force: true })
    }
  }

  private daemon(program: string, ...args: string[]): void {
    this.daemons.push(spawn(program, args, { ...this.options, stdio: 'ignore' }))
  }
}
