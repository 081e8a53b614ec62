import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { ActionButton } from '@/components/ui/action-button'
import { Mark, toneText, type Look } from '@/components/ui/mark'
import { ActionMenu } from '@/components/ui/menu'
import { runAction, type Action } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { time } from '@/lib/time'
import { sentence, t } from '@/lib/words'

/** One line of any section. */
export interface Row {
  key: string
  look: Look
  name: string
  title: string
  /** The status's word, shown in its colour. */
  state?: string
  detail?: string
  at?: string
  /** Keeps the state and detail on the title's line, where there is room. */
  compact?: boolean
  below?: ReactNode
  /** An address, or something to do in place of going there. */
  opens: string | (() => unknown)
  actions?: Action[]
  /** Puts the actions in a menu, for a row that asks for none of them. */
  inMenu?: boolean
}

export function open({ opens }: Row): unknown {
  return typeof opens === 'string' ? navigate(opens) : opens()
}

export function Rows({ rows, none, selected, onSelect }: { rows: Row[]; none: string; selected?: string; onSelect: (key: string) => void }): ReactNode {
  if (rows.length === 0) return <p className="rounded-lg border border-dashed px-3 py-2.5 text-muted-foreground">{sentence(none)}</p>
  return (
    <ul className="divide-y overflow-hidden rounded-lg border">
      {rows.map((row) => (
        <li key={row.key} data-row={row.key} onFocus={() => onSelect(row.key)} className={cn('relative flex scroll-my-12 gap-2.5 px-3', row.compact ? 'py-1.5' : 'py-2', row.key === selected ? 'bg-selected' : 'hover:bg-surface')}>
          <Mark look={row.look} className="mt-0.75" />
          <Line row={row} />
        </li>
      ))}
    </ul>
  )
}

function Line({ row }: { row: Row }): ReactNode {
  // The opener is stretched over the whole row, beneath the buttons.
  const opener = 'flex min-w-0 flex-1 gap-2 text-left outline-none after:absolute after:inset-0 focus-visible:after:outline-2 focus-visible:after:-outline-offset-2 focus-visible:after:outline-primary'
  const heading = (
    <>
      {row.name && <span className={cn('max-w-36 shrink-0 truncate tabular-nums', /^[A-Z]+-\d+$/.test(row.name) ? 'min-w-8 text-muted-foreground' : 'font-semibold')}>{row.name}</span>}
      <span className={row.compact ? 'truncate' : 'line-clamp-2 wrap-anywhere'} title={row.title}>{row.title}</span>
    </>
  )
  return (
    <>
      <div className="min-w-0 flex-1">
        <div className={cn(row.compact && 'items-baseline gap-3 md:flex')}>
          {typeof row.opens === 'string' ? (
            <Link href={row.opens} className={opener}>{heading}</Link>
          ) : (
            <button type="button" className={cn(opener, 'w-full')} onClick={() => void runAction({ run: () => open(row) })}>{heading}</button>
          )}
          <p className={cn('text-xs leading-5 wrap-anywhere text-muted-foreground', row.compact ? 'truncate md:max-w-2/3' : 'line-clamp-2')}>
            <span className={toneText[row.look[1]]}>{row.state}</span>
            {row.state && row.detail && ' · '}
            {row.detail}
          </p>
        </div>
        {row.below}
        <div className="mt-1.5 flex flex-wrap gap-1.5 empty:hidden">
          {!row.inMenu && row.actions?.map((action) => <ActionButton key={action.label} action={action} size="sm" className="relative" />)}
        </div>
      </div>
      {row.inMenu && <span className="relative -mt-1 -mr-2"><ActionMenu actions={row.actions ?? []} label={t('web.actions', row.name)} /></span>}
      {row.at && <time dateTime={row.at} className="min-w-10 shrink-0 text-right text-xs leading-5 text-muted-foreground tabular-nums">{time(row.at)}</time>}
    </>
  )
}
