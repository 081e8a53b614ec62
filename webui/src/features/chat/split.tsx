import { ChevronLeft } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { Link, Redirect } from 'wouter'
import { Button } from '@/components/ui/button'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { t } from './words'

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

/** Goes back to a list from an item that is gone. */
export function leave(base: string): void {
  lastShown.delete(base)
  navigate(base, { replace: true })
}

/** A list beside its selected item, with the keys that move in it. A phone shows one or the other. */
export function Split({ base, label, ids, selected, list, children }: SplitProps): ReactNode {
  useEffect(() => void (selected && lastShown.set(base, selected)), [base, selected])
  const at = ids.indexOf(selected ?? '')
  const go = (id: string | undefined): void => (id ? navigate(`${base}/${id}`, { replace: true }) : undefined)
  useActions([
    { key: 'down j', label: t('talk.next'), quiet: true, run: () => go(ids[at + 1]) },
    { key: 'up k', label: t('talk.previous'), quiet: true, run: () => go(ids[at - 1]) },
    { key: 'g', label: t('talk.first'), quiet: true, run: () => go(ids[0]) },
    { key: 'G', label: t('talk.last'), quiet: true, run: () => go(ids.at(-1)) },
  ])
  const fallback = ids.find((id) => id === lastShown.get(base)) ?? ids[0]
  if (!selected && fallback && matchMedia('(min-width: 48rem)').matches) return <Redirect to={`${base}/${fallback}`} replace />
  return (
    <div className="flex min-h-0 flex-1">
      <nav aria-label={label} className={cn('flex min-h-0 shrink-0 flex-col max-md:w-full md:w-72 md:border-r md:bg-surface', selected && 'max-md:hidden')}>{list}</nav>
      <div className={cn('flex min-h-0 min-w-0 flex-1 flex-col', !selected && 'max-md:hidden')}>{children}</div>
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

/** The way back to the list, on a phone. */
export function Back({ href, label }: { href: string; label: string }): ReactNode {
  return (
    <Button asChild variant="ghost" size="icon" className="-ml-3 md:hidden">
      <Link href={href} aria-label={label}>
        <ChevronLeft />
      </Link>
    </Button>
  )
}
