import { useState, type PointerEvent, type ReactNode } from 'react'
import { clock } from '@/lib/time'
import { t } from './words'

const height = 100

interface Props {
  label: string
  /** The present value and a line about it. */
  value: string
  detail: string
  /** A point a minute, ending at end; null where nothing was measured. */
  points: (number | null)[]
  end?: string
  /** The top of the scale; the highest point, if absent. */
  top?: number
  write: (value: number) => string
}

/** The stretches of consecutive measured points, as [minute, value]. No line joins two of them. */
function stretches(points: (number | null)[]): [number, number][][] {
  const all: [number, number][][] = []
  points.forEach((value, i) => {
    if (value === null) return
    if (i === 0 || points[i - 1] === null) all.push([])
    all.at(-1)?.push([i, value])
  })
  return all
}

export function Chart({ label, value, detail, points, end, top, write }: Props): ReactNode {
  const [hovered, hover] = useState<number>()
  const measured = points.filter((point) => point !== null)
  const peak = Math.max(0, ...measured)
  const scale = top ?? (peak || 1)
  const width = Math.max(points.length, 1)
  const y = (point: number): number => height - (Math.min(point / scale, 1) * (height - 4) + 2)
  const minute = (i: number): string => (end ? clock(Date.parse(end) - (width - 1 - i) * 60_000) : '')
  const point = hovered === undefined ? undefined : points[hovered]

  function onPointerMove(event: PointerEvent<SVGSVGElement>): void {
    const box = event.currentTarget.getBoundingClientRect()
    hover(Math.min(Math.max(Math.floor(((event.clientX - box.left) / box.width) * width), 0), width - 1))
  }

  return (
    <figure className="min-w-0 flex-1 basis-56 p-3">
      <figcaption>
        <div className="flex items-baseline justify-between gap-2">
          <span className="font-medium">{label}</span>
          <span className="text-base font-semibold tabular-nums">{value}</span>
        </div>
        <p className="min-h-4 text-xs wrap-anywhere text-muted-foreground tabular-nums">{detail}</p>
      </figcaption>
      <svg role="img" aria-label={t('cluster.hour', label, measured.length, points.length)} viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" onPointerMove={onPointerMove} onPointerLeave={() => hover(undefined)} className="mt-2 h-20 w-full text-primary [&_*]:[vector-effect:non-scaling-stroke]">
        <path d={`M0 2H${width}M0 50H${width}M0 98H${width}`} strokeDasharray="2 3" className="stroke-border" />
        {stretches(points).map((stretch) => {
          const [from = 0, first = 0] = stretch[0] ?? []
          const to = from + stretch.length
          const line = `M${from} ${y(first)}${stretch.map(([i, measure]) => `L${i + 0.5} ${y(measure)}`).join('')}H${to}`
          return (
            <g key={from} data-stretch>
              <path d={`${line}V${height}H${from}z`} className="fill-current opacity-12" />
              <path d={line} fill="none" stroke="currentColor" strokeWidth="1.5" strokeLinejoin="round" />
            </g>
          )
        })}
        {hovered !== undefined && <path d={`M${hovered + 0.5} 0V${height}`} className="stroke-faint" />}
      </svg>
      <div className="mt-1 flex justify-between text-[11px] text-muted-foreground tabular-nums">
        <span>{minute(0)}</span>
        {hovered === undefined ? (
          <span>{measured.length > 0 ? t('cluster.peak', write(peak)) : t('cluster.unmeasured')}</span>
        ) : (
          <span className="text-foreground">{minute(hovered)} · {point == null ? t('cluster.unmeasured') : write(point)}</span>
        )}
        <span>{minute(width - 1)}</span>
      </div>
    </figure>
  )
}
