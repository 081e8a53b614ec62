import { useRef, useState, type ReactNode } from 'react'
import { looks, Mark } from '@/components/ui/mark'
import { Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { joined, nameOf, sentence } from '@/lib/words'
import { useTaskRows } from './list'
import type { Selection, TaskBrief } from './model'
import { ProofBadge, proofOf } from './proof'
import { RowList } from './row-list'
import { Notes, Standing } from './task-line'
import type { View } from './view'
import { assigneeOf, t } from './words'

const openStatuses = ['todo', 'doing', 'blocked', 'done']
const closedStatuses = ['accepted', 'cancelled']
const cardHeight = 88

/** A column for each status. Cards are not dragged: only a verb changes a status, and most need a reason. */
export function Board({ view, selection }: { view: View; selection: Selection }): ReactNode {
  const statuses = view.all ? [...openStatuses, ...closedStatuses] : openStatuses
  const [chosen, setChosen] = useState('todo')
  const active = statuses.includes(chosen) ? chosen : 'todo'
  const board = useRef<HTMLDivElement>(null)

  function step(by: 1 | -1): void {
    const lists = [...(board.current?.children ?? [])].map((column) => column.querySelector<HTMLElement>('[role=listbox]'))
    const at = statuses.indexOf(active)
    const beyond = by === 1 ? lists.slice(at + 1) : lists.slice(0, at).reverse()
    beyond.find(Boolean)?.focus()
  }
  useActions([
    { key: 'left', label: t('tasks.column_left'), quiet: true, run: () => step(-1) },
    { key: 'right', label: t('tasks.column_right'), quiet: true, run: () => step(1) },
  ])

  return (
    <div ref={board} className="flex min-h-0 flex-1 snap-x gap-3 overflow-x-auto p-3">
      {statuses.map((status) => (
        <Column key={status} status={status} view={view} selection={selection} active={status === active} onFocus={() => setChosen(status)} />
      ))}
    </div>
  )
}

interface ColumnProps {
  status: string
  view: View
  selection: Selection
  active: boolean
  onFocus: () => void
}

function Column({ status, view, selection, active, onFocus }: ColumnProps): ReactNode {
  const { query, count, key, onRange } = useTaskRows(view, status)
  const title = sentence(status === 'done' ? t('graph.done') : nameOf('task', status))
  return (
    <section aria-label={title} onFocus={onFocus} className="flex min-w-56 flex-1 snap-center flex-col rounded-lg bg-surface max-md:min-w-[80%]">
      <h2 className="flex h-10 shrink-0 items-center gap-2 px-3 font-medium whitespace-nowrap">
        <Mark look={looks.task(status)} />
        {title}
        <span className="font-normal text-muted-foreground tabular-nums">{count}</span>
      </h2>
      <Loaded query={query}>
        {(window) =>
          window.total === 0 ? <p className="px-3 text-xs text-muted-foreground">{t('tasks.no_tasks')}</p> : (
            <RowList key={key} label={title} window={window} selection={selection} height={cardHeight} onRange={onRange} keys={active} rowClass="px-2 pb-2">
              {({ task }) => task && <Card task={task} />}
            </RowList>
          )
        }
      </Loaded>
    </section>
  )
}

function Card({ task }: { task: TaskBrief }): ReactNode {
  // Its column says that a task is done, which leaves room for the whole of its proof.
  const [proof, done] = [proofOf(task), task.status === 'done']
  return (
    <div className="flex h-full min-w-0 flex-1 flex-col justify-between rounded-md border bg-popover px-3 py-2 whitespace-nowrap shadow-xs group-hover/row:border-faint group-aria-selected/row:border-primary group-aria-selected/row:bg-selected">
      <span className="flex justify-between gap-2 text-xs text-muted-foreground">
        <span className="truncate tabular-nums">{joined(task.id, `P${task.priority}`, task.version || t('graph.no_version'))}</span>
        <span className="max-w-1/2 truncate">{assigneeOf(task)}</span>
      </span>
      <span title={task.title} className="truncate font-medium">{task.title}</span>
      <span className="flex h-5 items-center gap-1.5 overflow-hidden text-xs">
        {!(proof && done) && <Standing task={task} className={proof ? undefined : 'max-w-full shrink-0'} />}
        <ProofBadge task={task} terse={!done} />
        <Notes task={task} />
      </span>
    </div>
  )
}
