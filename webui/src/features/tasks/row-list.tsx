import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useId, useLayoutEffect, useRef, type FocusEvent, type ReactNode } from 'react'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { subjectOf, type GraphRow, type Selection, type Subject } from './model'
import { t } from './words'

/** The rows that have been fetched: those from `from` onward, of `total`. */
export interface RowWindow {
  from: number
  total: number
  rows: GraphRow[]
}

interface RowListProps {
  label: string
  window: RowWindow
  selection: Selection
  /** The height of a task's row, and of any row that is not fetched yet. */
  height: number
  heightOf?: (row: GraphRow) => number
  /** Tells which rows are on screen, so that they can be fetched. */
  onRange: (first: number, last: number) => void
  onHover?: (subject: Subject | undefined) => void
  /** Finds the row of a selection that lies outside the window. */
  locate?: (subject: Subject) => Promise<number | undefined>
  /** False while a list beside this one has the movement keys. */
  keys?: boolean
  rowClass?: string
  children: (row: GraphRow, index: number) => ReactNode
}

type Direction = 1 | -1

/** A list of any length, of which only the visible rows are in the DOM. The selection follows an id, not a place. */
export function RowList({ label, window, selection, height, heightOf, onRange, onHover, locate, keys = true, rowClass, children }: RowListProps): ReactNode {
  const { from, total, rows } = window
  const { subject } = selection
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({ count: total, getScrollElement: () => scroller.current, estimateSize: () => height, overscan: 6, paddingEnd: 16, useFlushSync: false })
  const items = list.getVirtualItems()
  const { startIndex: first, endIndex: last } = list.range ?? { startIndex: 0, endIndex: 0 }
  const found = subject ? rows.findIndex((row) => subjectOf(row) === subject) : -1
  const current = found < 0 ? undefined : from + found

  useEffect(() => onRange(first, last), [onRange, first, last])
  // A row's height follows from its data, so nothing is measured in the DOM. As rows take their
  // heights, the selection holds still if it is on screen, and otherwise the top row does.
  useLayoutEffect(() => {
    const { startIndex = 0, endIndex = 0 } = list.range ?? {}
    const anchor = current !== undefined && current >= startIndex && current <= endIndex ? current : startIndex
    list.shouldAdjustScrollPositionOnItemSizeChange = (item) => item.index < anchor
    rows.forEach((row, i) => list.resizeItem(from + i, heightOf?.(row) ?? height))
  }, [list, rows, from, current, heightOf, height])

  // A move to a row that is not fetched yet waits here until it is.
  const awaited = useRef<[number, Direction]>(undefined)
  function seek(start: number, direction: Direction, turned = false): void {
    awaited.current = undefined
    onHover?.(undefined)
    const clamped = Math.min(Math.max(start, 0), total - 1)
    for (let index = clamped; index >= 0 && index < total; index += direction) {
      const row = rows[index - from]
      const target = subjectOf(row)
      if (row && !target) continue
      list.scrollToIndex(index)
      if (target) selection.select(target)
      else awaited.current = [index, direction]
      return
    }
    if (!turned) seek(clamped, direction === 1 ? -1 : 1, true)
  }
  useEffect(() => {
    if (awaited.current && rows[awaited.current[0] - from]) seek(...awaited.current)
  })

  // A selection is brought into view once; after that, scrolling away from it is the person's choice.
  const revealed = useRef<Subject>(undefined)
  useEffect(() => {
    if (!subject || revealed.current === subject) return
    revealed.current = subject
    if (current !== undefined) return list.scrollToIndex(current)
    const show = (index: number | undefined): void => {
      if (index !== undefined && revealed.current === subject) list.scrollToIndex(index, { align: 'center' })
    }
    locate?.(subject).then(show, () => show(undefined))
  }, [subject, current, list, locate])

  function move(by: number): void {
    if (current === undefined) seek(first, 1)
    else seek(current + by, by > 0 ? 1 : -1)
  }
  const page = Math.max(last - first - 1, 1)
  const movements = [
    { key: 'down j', label: t('tasks.down'), run: () => move(1) },
    { key: 'up k', label: t('tasks.up'), run: () => move(-1) },
    { key: 'pgdown', label: t('tasks.page_down'), run: () => move(page) },
    { key: 'pgup', label: t('tasks.page_up'), run: () => move(-page) },
    { key: 'g home', label: t('tasks.first'), run: () => seek(0, 1) },
    { key: 'G end', label: t('tasks.final'), run: () => seek(total - 1, -1) },
  ]
  useActions(keys ? movements.map((action) => ({ ...action, quiet: true })) : [])

  // Focus that comes with a click must not select another row than the one clicked.
  function focus(event: FocusEvent<HTMLElement>): void {
    if (current === undefined && event.currentTarget.matches(':focus-visible')) seek(rows.findIndex((row, i) => row.task && from + i >= first) + from, 1)
  }

  return (
    <div
      ref={scroller}
      role="listbox"
      aria-label={label}
      aria-activedescendant={items.some((item) => item.index === current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      onFocus={focus}
      onPointerLeave={() => onHover?.(undefined)}
      className="group/list @container min-h-0 flex-1 overflow-x-hidden overflow-y-auto will-change-scroll outline-none [overflow-anchor:none]"
    >
      <div role="presentation" className="relative" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start, size }) => {
          const row = rows[index - from]
          const target = subjectOf(row)
          const place = { top: start, height: size }
          if (!row || !target) {
            return (
              <div key={index} aria-hidden className="absolute inset-x-0 flex items-center" style={place}>
                {row ? children(row, index) : <div className="mx-4 h-3 w-1/3 rounded bg-muted" />}
              </div>
            )
          }
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === current}
              data-subject={target}
              data-highlight={row.highlight}
              onClick={() => selection.open(target)}
              onPointerMove={(event) => event.pointerType === 'mouse' && onHover?.(target)}
              className={cn('group/row absolute inset-x-0 flex cursor-pointer items-center contain-strict', rowClass ?? rowLook)}
              style={place}
            >
              {children(row, index)}
            </div>
          )
        })}
      </div>
    </div>
  )
}

const rowLook = 'hover:bg-muted/70 aria-selected:bg-selected group-focus-visible/list:aria-selected:shadow-[inset_2px_0_var(--primary)]'
