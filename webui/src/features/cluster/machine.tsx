import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Section } from '@/components/ui/page'
import { joined } from '@/lib/words'
import { bytes } from '@/lib/amounts'
import { Chart } from './chart'
import { Card, Disk, Gauge, percent, share, sourceLine, SourceNote, usage, why, written } from './reading'
import { t } from './words'

export function Machine({ machine, local }: { machine: Schema['Machine']; local: boolean }): ReactNode {
  const { history, cores, received, sent } = machine
  const gpus = machine.gpus ?? []
  const memory = share(machine.memory)
  const load = [machine.load1, machine.load5, machine.load15].map((reading) => written(reading, (value) => value.toFixed(2))).join(' ')
  const rate = (value: number): string => `${bytes(value)}/s`
  const traffic = received.value !== null && sent.value !== null ? ([received.value, sent.value] as const) : undefined
  const chart = { end: history.at, top: 100, write: percent }
  return (
    <Section title={machine.name} aside={joined(local && t('cluster.local'), cores.value === null ? t('cluster.cores_unknown') : t.count('cluster.cores', cores.value), sourceLine({ ...machine.source, name: local ? '' : machine.source.name }))}>
      <Card>
        <SourceNote source={machine.source} />
        <div className="flex flex-wrap">
          <Chart {...chart} label="CPU" points={history.cpu ?? []} value={written(machine.cpu, percent)} detail={why(machine.cpu) || `${t('cluster.load')} ${load}`} />
          <Chart {...chart} label={t('cluster.memory')} points={history.memory ?? []} value={memory === undefined ? t('word.unknown') : percent(memory * 100)} detail={why(machine.memory.used) || usage(machine.memory)} />
          <Chart end={history.at} write={rate} label={t('cluster.network')} points={history.network ?? []} value={traffic ? rate(traffic[0] + traffic[1]) : t('word.unknown')} detail={traffic ? t('cluster.traffic', ...traffic.map(bytes)) : why(received) || why(sent)} />
          {gpus.length > 0 && <Chart {...chart} label="GPU" points={history.gpu ?? []} value={`×${gpus.length}`} detail={sourceLine(machine.gpu_source)} />}
        </div>
        <div className="grid py-1 empty:hidden md:grid-cols-[repeat(auto-fill,minmax(17rem,1fr))]">
          {gpus.map((gpu) => (
            <Gauge key={gpu.index} label={`GPU ${gpu.index} ${gpu.name}`} share={gpu.busy.value === null ? undefined : gpu.busy.value / 100}>
              {joined(written(gpu.busy, percent), why(gpu.busy), usage(gpu.memory), written(gpu.temperature, (value) => `${value} °C`), written(gpu.power, (value) => `${Math.round(value)} W`))}
            </Gauge>
          ))}
          {machine.disks?.map((disk) => <Disk key={disk.mount} disk={disk} />)}
        </div>
        {machine.source.status === 'ok' && <SourceNote source={machine.gpu_source} />}
      </Card>
    </Section>
  )
}
