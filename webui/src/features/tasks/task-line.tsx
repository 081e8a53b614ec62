import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { looks, Mark, toneText } from '@/components/ui/mark'
import { cn } from '@/lib/cn'
import { time } from '@/lib/time'
import { nameOf } from '@/lib/words'
import type { Highlight, TaskBrief } from './model'
import { ProofBadge, ProofNote, warningsOf } from './proof'
import { assigneeOf, some, standing, t } from './words'

const idColours: Record<Highlight, string> = { upstream: 'text-upstream', downstream: 'text-downstream', selected: 'text-foreground' }

interface TaskLineProps {
  task: TaskBrief
  light?: Highlight
  /** Its prerequisites that no line leads to. */
  undrawn?: string[]
  /** Whether to name its version, which in the graph its place says. */
  withVersion?: boolean
}

/** The words of a task's row: one line of columns, or two lines on a phone. */
export function TaskLine({ task, light = 'plain', undrawn, withVersion }: TaskLineProps): ReactNode {
  const related = light === 'upstream' || light === 'downstream'
  return (
    <div className="flex min-w-0 flex-1 gap-x-3 pr-4 whitespace-nowrap max-md:flex-col md:items-center">
      <span className="flex min-w-0 items-center gap-2 md:flex-1">
        <span className={cn('flex shrink-0 items-center text-xs font-medium text-muted-foreground tabular-nums md:min-w-14', idColours[light])}>
          <span aria-hidden className="w-3">{related && (light === 'upstream' ? '↑' : '↓')}</span>
          {task.id}
          {related && <span className="sr-only"> {t(`tasks.${light}`)}</span>}
        </span>
        <span title={task.title} className={cn('min-w-16 truncate', light === 'dimmed' && 'text-muted-foreground', light === 'selected' && 'font-medium', task.status === 'cancelled' && 'text-muted-foreground line-through')}>
          {task.title}
        </span>
        <span className="flex min-w-0 shrink-[0.2] items-center gap-1.5 overflow-hidden max-md:hidden">
          <Notes task={task} undrawn={undrawn} />
        </span>
        <ProofNote task={task} />
      </span>
      <span className="flex items-center gap-3 text-xs text-muted-foreground max-md:gap-2 max-md:overflow-hidden max-md:pl-3">
        <Standing task={task} className="max-md:shrink-0 md:w-44 md:@6xl:w-80" />
        <span className="contents md:hidden"><ProofBadge task={task} terse /><Notes task={task} undrawn={undrawn} /></span>
        <span className={cn('hidden w-5 tabular-nums @4xl:block', task.priority < 2 && 'font-medium text-foreground')}>P{task.priority}</span>
        {withVersion && <span className="hidden w-20 truncate @3xl:block">{task.version || t('graph.no_version')}</span>}
        <span className="truncate md:hidden md:w-20 md:@2xl:block">{assigneeOf(task)}</span>
        <span className={cn('text-right tabular-nums md:hidden md:w-26 md:@4xl:block', task.status_at && 'max-md:hidden')}>{time(task.status_at)}</span>
      </span>
    </div>
  )
}

export function Standing({ task, className }: { task: TaskBrief; className?: string }): ReactNode {
  const text = standing(task)
  return <span title={text} className={cn('truncate', toneText[looks.task(task.status, task.ready)[1]], className)}>{text}</span>
}

/** What else bears on a task: its warnings, jobs and decisions, and the prerequisites that no line shows. */
export function Notes({ task, undrawn }: { task: TaskBrief; undrawn?: string[] }): ReactNode {
  // A task that has not started names its decisions in its status.
  const decisions = task.status === 'todo' ? [] : (task.waits_for_decisions ?? [])
  return (
    <>
      {!!undrawn?.length && <span title={t('graph.needs', undrawn.join(', '))} className="shrink-0 text-xs text-muted-foreground">{t('graph.needs', some(undrawn, 4))}</span>}
      {warningsOf(task).map((flag) => (
        <Badge key={flag} tone="warn"><Mark look={looks.warning} className="size-3" />{nameOf('flag', flag)}</Badge>
      ))}
      {decisions.length > 0 && <Badge tone="warn">{t('graph.waits_decision', some(decisions, 2))}</Badge>}
      <Jobs task={task} />
    </>
  )
}

export function Jobs({ task }: { task: TaskBrief }): ReactNode {
  return task.jobs?.map(({ id, status }) => (
    <Badge key={id}><Mark look={looks.job(status)} className="size-3" />{t('job.brief', id, nameOf('job', status))}</Badge>
  ))
}
