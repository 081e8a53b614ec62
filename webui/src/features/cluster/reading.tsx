import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { looks, Mark } from '@/components/ui/mark'
import { Meter } from '@/components/ui/page'
import { bytes } from '@/lib/amounts'
import { age } from '@/lib/time'
import { joined, nameOf } from '@/lib/words'
import { t } from './words'

type Reading = Pick<Schema['Reading'], 'value' | 'reason' | 'unknown'>

export function percent(value: number): string {
  return `${Math.round(value)}%`
}

/** A number, or the word unknown. */
export function written(reading: Reading, write: (value: number) => string): string {
  return reading.value === null ? t('word.unknown') : write(reading.value)
}

/** Why a number is unknown; empty if it is known. */
export function why(reading: Reading): string {
  return reading.value === null ? joined(reading.reason && nameOf('source', reading.reason), reading.unknown) : ''
}

export function share({ used, total }: Schema['Space']): number | undefined {
  return used.value !== null && total.value ? used.value / total.value : undefined
}

export function usage({ used, total }: Schema['Space']): string {
  return used.value === null ? joined(t('word.unknown'), why(used)) : t('cluster.of', bytes(used.value), written(total, bytes))
}

/** A labelled bar. With no share there is no bar, since an empty one would say 0. */
export function Gauge({ label, share, limit, children }: { label: string; share?: number; limit?: number; children: ReactNode }): ReactNode {
  const over = share !== undefined && !!limit && share * 100 > limit
  return (
    <div className="min-w-0 px-3 py-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <span className="min-w-0 truncate font-medium" title={label}>{label}</span>
        <span className="text-xs wrap-anywhere text-muted-foreground tabular-nums">{over && <Mark look={looks.warning} className="mr-1 inline" />}{children}</span>
      </div>
      {share !== undefined && <Meter share={share} className={over ? 'mt-1.5 text-bad' : 'mt-1.5 text-primary'} />}
    </div>
  )
}

export function Disk({ disk }: { disk: Schema['Disk'] }): ReactNode {
  return (
    <Gauge label={disk.mount} share={share(disk)} limit={disk.limit}>
      {joined(usage(disk), !!disk.limit && t('cluster.limit', disk.limit))}
    </Gauge>
  )
}

export function sourceLine(source: Schema['Source']): string {
  return joined(source.name, source.at && t('cluster.read_at', age(source.at)))
}

/** Says what is wrong with a source; nothing if it is well. */
export function SourceNote({ source, advice }: { source: Schema['Source']; advice?: string }): ReactNode {
  if (source.status === 'ok') return null
  const calm = ['not_configured', 'tool_missing', 'waiting'].includes(source.status)
  return (
    <p className="flex gap-2 px-3 py-2.5 wrap-anywhere text-muted-foreground">
      <Mark look={calm ? looks.fact(false) : looks.warning} className="mt-0.75" />
      {joined(source.name, nameOf('source', source.status), source.status === 'not_configured' && advice ? advice : source.detail)}
    </p>
  )
}

export function Card({ children }: { children: ReactNode }): ReactNode {
  return <div className="divide-y overflow-hidden rounded-lg border">{children}</div>
}
