import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { cn } from '@/lib/cn'
import { t } from '@/lib/words'
import { Button } from './button'
import { looks, Mark } from './mark'

export function Loading(): ReactNode {
  return (
    <div role="status" className="flex-1 space-y-3 p-6 opacity-100 transition-opacity delay-200 starting:opacity-0">
      <span className="sr-only">{t('word.loading')}</span>
      {['w-1/3', 'w-2/3', 'w-1/2'].map((width) => (
        <div key={width} className={cn('h-4 rounded bg-muted motion-safe:animate-pulse', width)} />
      ))}
    </div>
  )
}

/** Says what would be here, and children offer the way to get it. */
export function Empty({ icon, title, text, children }: { icon?: ReactNode; title: string; text?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 px-6 py-12 text-center">
      {icon && <div className="mb-1 grid size-10 place-items-center rounded-xl border bg-surface text-muted-foreground [&>svg]:size-5">{icon}</div>}
      <h2 className="text-base font-semibold">{title}</h2>
      {text && <p className="wrap-anywhere text-muted-foreground">{text}</p>}
      {children && <div className="mt-2 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  )
}

/** A refusal, beside what was refused. It renders nothing without one. */
export function ErrorNote({ error, className }: { error: unknown; className?: string }): ReactNode {
  if (!error) return null
  return (
    <p role="alert" className={cn('flex gap-2 rounded-md border border-bad/25 bg-bad/5 px-3 py-2 wrap-anywhere text-bad', className)}>
      <Mark look={looks.failure} className="mt-0.75" />
      {error instanceof Error ? error.message : String(error)}
    </p>
  )
}

export function Failed({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  return (
    <Empty icon={<Mark look={looks.failure} />} title={t('shell.unloaded')} text={error.message}>
      <Button onClick={() => void retry()}>{t('web.retry')}</Button>
    </Empty>
  )
}

/** Renders a query's data once there is some, and keeps it up through later failures. */
export function Loaded<T>({ query, children }: { query: Pick<UseQueryResult<T>, 'data' | 'error'> & { refetch: () => unknown }; children: (data: T) => ReactNode }): ReactNode {
  if (query.data !== undefined) return children(query.data)
  return query.error ? <Failed error={query.error} retry={query.refetch} /> : <Loading />
}
