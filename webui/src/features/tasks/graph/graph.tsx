import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { memo, useCallback, useEffect, useRef, useState, type ReactNode } from 'react'
import { get } from '@/api/client'
import { Loaded } from '@/components/ui/state'
import { cn } from '@/lib/cn'
import { idOf, subjectOf, type GraphRow, type Selection, type Subject } from '../model'
import { RowList } from '../row-list'
import { TaskLine } from '../task-line'
import { useAnswerKey, useReach } from '../use-window'
import { scopeOf, useTaskHeight, type View } from '../view'
import { t } from '../words'
import { gutterWidth, rowHeight } from './geometry'
import { Gutter, lineLooks } from './gutter'
import { VersionLine } from './version-line'

/** How long the pointer rests on a task before it lights up, so that crossing the graph does not make it flash. */
const hoverDelay = 80

function useHover(): [string | undefined, (subject: Subject | undefined) => void] {
  const [hovered, setHovered] = useState<string>()
  const intent = useRef<{ task?: string; timer?: number }>({})
  useEffect(() => () => clearTimeout(intent.current.timer), [])
  const hover = useCallback((subject: Subject | undefined): void => {
    const task = idOf('task', subject)
    if (task === intent.current.task) return
    clearTimeout(intent.current.timer)
    intent.current = { task, timer: window.setTimeout(() => setHovered(task), task ? hoverDelay : 0) }
  }, [])
  return [hovered, hover]
}

/** The version-branch graph. The server lays it out and lights it up, a window of rows at a time. */
export function Graph({ view, selection, empty }: { view: View; selection: Selection; empty: ReactNode }): ReactNode {
  const { height, narrow } = useTaskHeight()
  const { from, to, onRange } = useReach(60)
  const [hovered, hover] = useHover()
  const scope = { ...scopeOf(view), max_lanes: narrow ? 4 : 10 }
  const input = { ...scope, selected: hovered ?? idOf('task', selection.subject), from, count: to - from }
  // No window is kept: coming back to one would show statuses older than those just on screen.
  const query = useQuery({ queryKey: ['/graph', input], queryFn: ({ signal }) => get('/graph', input, signal), placeholderData: keepPreviousData, gcTime: 0 })
  const key = useAnswerKey(scope, query.isPlaceholderData)
  const heightOf = useCallback((row: GraphRow): number => rowHeight(row, height), [height])

  async function locate(subject: Subject): Promise<number | undefined> {
    const selected = idOf('task', subject)
    if (!selected) return undefined
    const found = await get('/graph', { ...scope, selected, follow: true, count: 1 })
    return subjectOf(found.rows?.[0]) === subject ? found.from : undefined
  }

  return (
    <Loaded query={query}>
      {(graph) => {
        const rows = graph.rows ?? []
        const taskless = rows.length === graph.total && !rows.some((row) => row.task)
        return (
          <>
            {graph.total > 0 && (
              <div className="flex min-h-0 flex-col" style={taskless ? { height: rows.reduce((sum, row) => sum + heightOf(row), 16) } : { flex: 1 }}>
                <RowList key={key} label={t('tasks.mode.graph')} window={{ ...graph, rows }} selection={selection} height={height} heightOf={heightOf} onRange={onRange} onHover={hover} locate={locate}>
                  {(row, index) => <Row row={row} width={gutterWidth(graph.lanes)} height={heightOf(row)} first={index === 0} />}
                </RowList>
              </div>
            )}
            {taskless ? empty : <Legend />}
          </>
        )
      }}
    </Loaded>
  )
}

const Row = memo(function Row(props: { row: GraphRow; width: number; height: number; first: boolean }): ReactNode {
  const { row } = props
  const heading = row.kind === 'version' || row.kind === 'no_version'
  return (
    <div className={cn('flex h-full min-w-0 flex-1 items-center', heading && 'bg-muted/50')}>
      <Gutter {...props} />
      {row.task && <TaskLine task={row.task} light={row.highlight} undrawn={row.undrawn} />}
      {row.version && <VersionLine version={row.version} />}
      {row.kind === 'no_version' && <span className="pl-3 font-medium text-muted-foreground">{t('graph.no_version')}</span>}
    </div>
  )
})

function Legend(): ReactNode {
  const entries = [
    [t('tasks.legend.up'), lineLooks.upstream],
    [t('tasks.legend.down'), lineLooks.downstream],
    [t('tasks.legend.merge'), { className: 'stroke-good', strokeWidth: 2.25 }],
  ] as const
  return (
    <div className="flex h-7 shrink-0 items-center justify-end gap-4 px-4 text-xs whitespace-nowrap text-muted-foreground">
      {entries.map(([label, look]) => (
        <span key={label} className="flex items-center gap-1.5 max-md:last:hidden">
          <svg aria-hidden width="17" height="4"><path d="M0 2H17" {...look} /></svg>
          {label}
        </span>
      ))}
    </div>
  )
}
