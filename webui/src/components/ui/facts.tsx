import { Fragment, useState, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { cn } from '@/lib/cn'
import { moment } from '@/lib/time'
import { visible } from '@/lib/visible'
import { actorName, joined, t } from '@/lib/words'
import { Button } from './button'
import { Section } from './page'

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

/** A path, a commit or a command. */
export function Code({ children }: { children: string }): ReactNode {
  return <code className="font-mono text-xs leading-5 wrap-anywhere">{children}</code>
}

/** What a program printed, scrolled to its end. Colour codes are dropped, and of a line that was redrawn the last state stays. */
export function Output({ label, className, children }: { label: string; className?: string; children: string }): ReactNode {
  // eslint-disable-next-line no-control-regex -- A colour code starts with ESC.
  const lines = children.replace(/\x1b\[[\d;]*[mK]/g, '').trimEnd().split(/\r*\n/)
  return (
    <pre ref={showEnd} role="group" aria-label={label} tabIndex={0} className={cn('max-h-64 overflow-y-auto rounded-md border bg-surface px-3 py-2 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap', className)}>
      {lines.map((line) => visible(line.slice(line.lastIndexOf('\r') + 1))).join('\n')}
    </pre>
  )
}

function showEnd(box: HTMLElement | null): void {
  if (box) box.scrollTop = box.scrollHeight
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
      {!all && items.length > firstFew && <Button size="sm" className="mt-2" onClick={() => setAll(true)}>{t('web.show_all', items.length)}</Button>}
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
