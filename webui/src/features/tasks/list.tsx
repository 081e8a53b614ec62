import { useMemo, type ReactNode } from 'react'
import { useView } from '@/api/queries'
import { looks, Mark } from '@/components/ui/mark'
import { Loaded } from '@/components/ui/state'
import type { GraphRow, Selection } from './model'
import { RowList, type RowWindow } from './row-list'
import { TaskLine } from './task-line'
import { useAnswerKey, useReach } from './use-window'
import { scopeOf, useTaskHeight, type View } from './view'
import { t } from './words'

interface TaskRows {
  query: { data: RowWindow | undefined; error: Error | null; refetch: () => unknown }
  /** How many tasks match, with a plus if the server stopped counting. */
  count: string
  key: string
  onRange: (first: number, last: number) => void
}

/** The tasks of a status, or of any. The API pages only forwards, so they are fetched from the first down to those on screen. */
export function useTaskRows(view: View, status: string): TaskRows {
  const { to, onRange } = useReach(40)
  const scope = { ...scopeOf(view), ready: status === 'ready', status: status && status !== 'ready' ? [status] : [] }
  const { data: list, error, refetch, isPlaceholderData } = useView('/tasks', { ...scope, limit: to }, { keepPrevious: true })
  const data = useMemo((): RowWindow | undefined => {
    const rows = (list?.items ?? []).map((task): GraphRow => ({ kind: 'task', lane: 0, highlight: 'plain', task }))
    // Past a capped total, one more row leads on to the next page.
    return list && { from: 0, total: Math.max(list.total, rows.length + (list.next ? 1 : 0)), rows }
  }, [list])
  const count = list ? `${list.total}${list.total_capped ? '+' : ''}` : ''
  return { query: { data, error, refetch }, count, key: useAnswerKey(scope, isPlaceholderData), onRange }
}

export function List({ view, selection, empty }: { view: View; selection: Selection; empty: ReactNode }): ReactNode {
  const { height } = useTaskHeight()
  const { query, key, onRange } = useTaskRows(view, view.status)
  return (
    <Loaded query={query}>
      {(window) =>
        window.total === 0 ? empty : (
          <RowList key={key} label={t('tasks.mode.list')} window={window} selection={selection} height={height} onRange={onRange}>
            {({ task }) =>
              task && (
                <>
                  <Mark look={looks.task(task.status, task.ready)} className="ml-4" />
                  <TaskLine task={task} withVersion />
                </>
              )
            }
          </RowList>
        )
      }
    </Loaded>
  )
}
