import { ChevronLeft } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { Link, Redirect } from 'wouter'
import { useActions, type Actions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { time } from '@/lib/time'
import { withWords } from '@/lib/words'
import { ActionButton } from './action-button'
import { Button } from './button'
import { Mark, toneText, type Look } from './mark'
import { ActionMenu } from './menu'
import { Toolbar } from './page'

const t = withWords({
  'split.next': ['next in the list', '列表下一项'],
  'split.first': ['first in the list', '列表第一项'],
  'split.last': ['last in the list', '列表最后一项'],
  'split.previous': ['previous in the list', '列表上一项'],
})

interface SplitProps {
  /** The tab's path; an item is at base/id. */
  base: string
  label: string
  ids: string[]
  selected: string | undefined
  list: ReactNode
  children: ReactNode
}

// The item that each tab showed last.
const lastShown = new Map<string, string>()
// The item that was just deleted, which its list holds until that has been fetched again.
const gone = new Map<string, string | undefined>()

/** Goes back to a list from an item that is gone. */
export function leave(base: string): void {
  gone.set(base, lastShown.get(base))
  lastShown.delete(base)
  navigate(base, { replace: true })
}

/** A list beside its selected item, with the keys that move in it. A phone shows one or the other. */
export function Split({ base, label, ids, selected, list, children }: SplitProps): ReactNode {
  useEffect(() => void (selected && lastShown.set(base, selected)), [base, selected])
  const at = ids.indexOf(selected ?? '')
  const go = (id: string | undefined): void => (id ? navigate(`${base}/${id}`, { replace: true }) : undefined)
  useActions([
    { key: 'down j', label: t('split.next'), quiet: true, run: () => go(ids[at + 1]) },
    { key: 'up k', label: t('split.previous'), quiet: true, run: () => go(ids[at - 1]) },
    { key: 'g', label: t('split.first'), quiet: true, run: () => go(ids[0]) },
    { key: 'G', label: t('split.last'), quiet: true, run: () => go(ids.at(-1)) },
  ])
  const fallback = ids.find((id) => id === lastShown.get(base)) ?? ids.find((id) => id !== gone.get(base))
  if (!selected && fallback && matchMedia('(min-width: 48rem)').matches) return <Redirect to={`${base}/${fallback}`} replace />
  return (
    <div className="flex min-h-0 flex-1">
      <nav aria-label={label} className={cn('flex min-h-0 shrink-0 flex-col max-md:w-full md:w-72 md:border-r md:bg-surface', selected && 'max-md:hidden')}>{list}</nav>
      <div className={cn('flex min-h-0 min-w-0 flex-1 flex-col', !selected && 'max-md:hidden')}>{children}</div>
    </div>
  )
}

/** A Split's list, under a bar with its name and controls. */
export function SplitList({ title, count, controls, onMore, children }: { title: string; count: number; controls: ReactNode; onMore?: () => void; children: ReactNode }): ReactNode {
  return (
    <>
      <Toolbar className="gap-0.5 pr-2">
        <h2 className="flex-1 font-semibold">
          {title} <span className="ml-1 font-normal text-muted-foreground">{count}</span>
        </h2>
        {controls}
      </Toolbar>
      <ul className="min-h-0 flex-1 space-y-px overflow-y-auto p-2">
        {children}
        {onMore && <li><ActionButton action={{ label: t('web.earlier'), run: onMore }} variant="ghost" className="w-full" /></li>}
      </ul>
    </>
  )
}

interface ItemBarProps {
  base: string
  /** The name of the way back to the list. */
  back: string
  name: string
  /** These get buttons, and the others a menu. */
  main: Actions
  others: Actions
  /** Takes the place of both. */
  controls?: ReactNode
  children: ReactNode
}

/** The bar over a Split's item. children follow its name. */
export function ItemBar({ base, back, name, main, others, controls, children }: ItemBarProps): ReactNode {
  return (
    <Toolbar className="pr-2">
      <Back href={base} label={back} />
      <span className="max-w-48 truncate font-semibold tabular-nums">{name}</span>
      {children}
      <div className="ml-auto flex items-center gap-2">
        {controls ?? (
          <>
            {main.map((action, index) => <ActionButton key={index} action={action} />)}
            <ActionMenu actions={others} label={t('web.actions', name)} />
          </>
        )}
      </div>
    </Toolbar>
  )
}

/** The scrolling page of a Split's item. */
export function SplitPage({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="region" aria-label={label} tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto w-full max-w-4xl space-y-5 p-4 md:p-6">{children}</div>
    </div>
  )
}

export function SplitRow({ href, selected, children }: { href: string; selected: boolean; children: ReactNode }): ReactNode {
  const row = useRef<HTMLLIElement>(null)
  useEffect(() => void (selected && row.current?.scrollIntoView({ block: 'nearest' })), [selected])
  // After a click, Enter should act on the item and not follow its link again.
  return (
    <li ref={row}>
      <Link href={href} aria-current={selected ? 'page' : undefined} onMouseDown={(event) => event.preventDefault()} className={cn('block space-y-0.5 rounded-md px-2 py-1.5 max-md:py-2.5', selected ? 'bg-selected' : 'hover:bg-muted')}>
        {children}
      </Link>
    </li>
  )
}

/** What most rows of a Split hold: a mark, a title and a time, over a status and what else identifies it. */
export function Summary({ look, title, at, state, detail }: { look: Look; title: string; at?: string; state?: string; detail: string }): ReactNode {
  return (
    <>
      <span className="flex gap-2">
        <Mark look={look} className="mt-0.75" />
        <span className="line-clamp-2 min-w-0 flex-1 font-medium wrap-anywhere">{title}</span>
        {at && <time className="mt-0.5 shrink-0 text-xs text-muted-foreground">{time(at)}</time>}
      </span>
      <span className="block truncate pl-5.5 text-xs text-muted-foreground">
        <span className={toneText[look[1]]}>{state}</span>{state && detail && ' · '}{detail}
      </span>
    </>
  )
}

/** The way back to the list. Unless always, only a phone shows it. */
export function Back({ href, label, always }: { href: string; label: string; always?: boolean }): ReactNode {
  return (
    <Button asChild variant="ghost" size="icon" className={cn('-ml-3 md:-ml-2', !always && 'md:hidden')}>
      <Link href={href} aria-label={label}>
        <ChevronLeft />
      </Link>
    </Button>
  )
}
