import { Fragment, useState, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/page'
import { cn } from '@/lib/cn'
import { moment } from '@/lib/time'
import { actorName, joined } from '@/lib/words'
import { t } from '../words'

export function stampOf({ by, at }: Pick<Schema['Stamp'], 'by' | 'at'>): string {
  return joined(actorName(by), moment(at))
}

/** Labelled values; those that are empty are left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 gap-y-1.5">
      {facts.filter(([, value]) => value).map(([label, value]) => (
        <Fragment key={label}>
          <dt className="text-muted-foreground">{label}</dt>
          <dd className="flex flex-wrap items-center gap-x-1.5 gap-y-1 wrap-anywhere whitespace-pre-wrap">{value}</dd>
        </Fragment>
      ))}
    </dl>
  )
}

/** Anyone's text, exactly as it was written. */
export function Text({ className, children }: { className?: string; children: string | undefined }): ReactNode {
  return children && <p className={cn('wrap-anywhere whitespace-pre-wrap', className)}>{children}</p>
}

export function Passage({ title, text }: { title: string; text: string | undefined }): ReactNode {
  return text && <Section title={title}><Text>{text}</Text></Section>
}

const firstFew = 30

/** The start of a list that may hold thousands, and a button for the rest. */
export function Capped<T>({ items, children }: { items: T[]; children: (item: T, index: number) => ReactNode }): ReactNode {
  const [all, setAll] = useState(false)
  return (
    <>
      <ol>{(all ? items : items.slice(0, firstFew)).map(children)}</ol>
      {!all && items.length > firstFew && <Button size="sm" className="mt-2" onClick={() => setAll(true)}>{t('tasks.show_all', items.length)}</Button>}
    </>
  )
}

/** One stop on a vertical line. */
export function Step({ mark, title, aside, children }: { mark: ReactNode; title: ReactNode; aside?: string; children?: ReactNode }): ReactNode {
  return (
    <li className="group/step flex gap-2.5">
      <span className="flex flex-col items-center gap-0.75 pt-0.75">
        {mark}
        <span className="w-px flex-1 bg-border group-last/step:hidden" />
      </span>
      <div className="min-w-0 flex-1 pb-3 group-last/step:pb-0">
        <div className="flex items-baseline justify-between gap-3">
          <span className="shrink-0">{title}</span>
          <span className="truncate text-xs text-muted-foreground">{aside}</span>
        </div>
        {children}
      </div>
    </li>
  )
}
