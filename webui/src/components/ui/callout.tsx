import type { ReactNode } from 'react'
import { cn } from '@/lib/cn'
import { Line } from './line'
import { looks, type Look } from './mark'

/** Something that has happened to what the page shows. */
export function Callout({ title, aside, look = looks.warning, children }: { title: string; aside?: string; look?: Look; children?: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className={cn('rounded-lg border px-3 py-2', look[1] === 'warn' ? 'border-warn/40 bg-warn/5' : look[1] === 'bad' ? 'border-bad/25 bg-bad/5' : 'bg-surface')}>
      <Line look={look}>
        <div className="space-y-1.5">
          <p>
            <span className="mr-1 font-medium">{title}</span> <span className="text-xs text-muted-foreground">{aside}</span>
          </p>
          {children}
        </div>
      </Line>
    </section>
  )
}
