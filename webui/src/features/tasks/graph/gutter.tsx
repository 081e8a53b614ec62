import type { ComponentProps, ReactNode } from 'react'
import { looks, Mark } from '@/components/ui/mark'
import { cn } from '@/lib/cn'
import type { GraphRow, Highlight } from '../model'
import { laneX, mergePath, nodeRadius, strokes, trunkX } from './geometry'

/** Upstream is heavy and downstream dashed, so the two differ without their colours. */
export const lineLooks: Record<Highlight, ComponentProps<'path'>> = {
  plain: { className: 'stroke-[color-mix(in_srgb,var(--faint),var(--muted-foreground)_40%)]', strokeWidth: 1.25 },
  dimmed: { className: 'stroke-faint/60', strokeWidth: 1.25 },
  upstream: { className: 'stroke-upstream', strokeWidth: 2.25 },
  downstream: { className: 'stroke-downstream', strokeWidth: 2, strokeDasharray: '4 2.4' },
}

const halos: Record<Highlight, string> = { selected: 'fill-primary/20', upstream: 'fill-upstream/15', downstream: 'fill-downstream/15' }

interface GutterProps {
  row: GraphRow
  width: number
  height: number
  /** Nothing lies above the first row, so its trunk starts at its version. */
  first: boolean
}

/** One row's slice of the picture: the trunk, the lanes, and the task's mark. */
export function Gutter({ row, width, height, first }: GutterProps): ReactNode {
  const { task, version, highlight } = row
  const [x, y] = [laneX(row.lane), height / 2]
  const dimmed = highlight === 'dimmed'
  const trunk = version ? `${first ? '' : `M${trunkX} 0V${y - 11}`}M${trunkX} ${y + 11}V${height}` : `M${trunkX} 0V${height}`
  return (
    <svg aria-hidden width={width} height={height} fill="none" className="shrink-0">
      {row.merged && <path data-merge d={mergePath(row, height)} strokeWidth={2.25} className={dimmed ? 'stroke-good/35' : 'stroke-good'} />}
      {row.trunk && <path d={trunk} strokeWidth={3} className={row.trunk === 'released' ? 'stroke-good' : 'stroke-[color-mix(in_srgb,var(--primary)_60%,var(--background))]'} />}
      {version && <Mark look={looks.version(version.status)} x={trunkX - 9} y={y - 9} width={18} height={18} />}
      {row.kind === 'no_version' && <circle cx={trunkX} cy={y} r={6} strokeWidth={1.5} strokeDasharray="2 2.7" className="stroke-muted-foreground" />}
      {strokes(row, height).map(({ light, path }) => (
        <path key={light} data-line={light} d={path} {...(lineLooks[light] ?? lineLooks.plain)} />
      ))}
      {task && halos[highlight] && <circle cx={x} cy={y} r={nodeRadius + 3.5} className={halos[highlight]} />}
      {task && <Mark look={looks.task(task.status, task.ready)} x={x - nodeRadius} y={y - nodeRadius} className={cn(dimmed && 'opacity-50')} />}
    </svg>
  )
}
