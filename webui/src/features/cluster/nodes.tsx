import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { looks, Status } from '@/components/ui/mark'
import { joined } from '@/lib/words'
import { Gauge, usage, written } from './reading'
import { t } from './words'

export function Pool({ pool }: { pool: Schema['GPUPool'] }): ReactNode {
  const unusable = pool.total - pool.free - pool.used
  return (
    <Gauge label={pool.type || 'GPU'} share={pool.total ? pool.free / pool.total : undefined}>
      {joined(t('cluster.free', pool.free, pool.total), unusable > 0 && t('cluster.unusable', unusable))}
    </Gauge>
  )
}

export function NodeRow({ node }: { node: Schema['Node'] }): ReactNode {
  const gpus = (node.gpus ?? []).map((pool) => `${pool.type} ${t('cluster.free', pool.free, pool.total)}`)
  const load = `${t('cluster.load')} ${written(node.load, (value) => value.toFixed(1))}`
  return (
    <div className="flex flex-wrap items-center gap-x-3 px-3 py-2">
      <Status look={node.usable ? looks.activity(node.cpus_used ? 'working' : 'idle') : looks.failure} className="min-w-28">{node.state}</Status>
      <span className="min-w-0 flex-1 basis-24 truncate"><span className="font-medium">{node.name}</span> <span className="text-muted-foreground">{node.partitions?.join(', ')}</span></span>
      <span className="text-xs wrap-anywhere text-muted-foreground tabular-nums">{joined(node.reason, ...gpus, `CPU ${node.cpus_used}/${node.cpus}`, usage(node.memory), load)}</span>
    </div>
  )
}
