import type { ComponentProps, ReactNode } from 'react'
import { Link } from 'wouter'
import { cn } from '@/lib/cn'
import { pathOf } from '@/lib/paths'

/** The bar along the top of a tab or pane. */
export function Toolbar({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div className={cn('flex min-h-11 shrink-0 flex-wrap items-center gap-2 border-b px-4 py-1.5', className)} {...props} />
}

interface SectionProps {
  title: string
  aside?: ReactNode
  controls?: ReactNode
  className?: string
  children?: ReactNode
}

export function Section({ title, aside, controls, className, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={cn('min-w-0', className)}>
      <div className="mb-1.5 flex min-h-7 items-center gap-2">
        <h2 className="shrink-0 font-semibold">{title}</h2>
        <span className="min-w-0 flex-1 truncate text-muted-foreground">{aside}</span>
        {controls}
      </div>
      {children}
    </section>
  )
}

/** An id, linked if what it names has a page. */
export function IdLink({ id, className }: { id: string; className?: string }): ReactNode {
  const path = pathOf(id)
  const look = cn('font-medium whitespace-nowrap tabular-nums', className)
  return path ? <Link href={path} className={cn('text-primary hover:underline', look)}>{id}</Link> : <span className={look}>{id}</span>
}

/** A bar filled to a share from 0 to 1, in the text's colour. Put the number beside it. */
export function Meter({ share, className }: { share: number; className?: string }): ReactNode {
  return (
    <span aria-hidden className={cn('block h-1.5 overflow-hidden rounded-full bg-border text-good', className)}>
      <span className="block h-full rounded-full bg-current" style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }} />
    </span>
  )
}
