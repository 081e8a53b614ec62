import { useVirtualizer } from '@tanstack/react-virtual'
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import type { Schema } from '@/api/client'
import { eventLook, Mark, toneText } from '@/components/ui/mark'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { eventPath, navigate } from '@/lib/paths'
import { useMovement } from '@/lib/selection'
import { clock, day, time } from '@/lib/time'
import { actorName, eventName, t } from '@/lib/words'
import { setFilter } from './filter'

const rowHeight = 32

interface Props {
  events: Schema['Event'][]
  paused: boolean
  onPause: (paused: boolean) => void
  onNearStart: () => void
}

/** The events, newest last. Only those in view are in the page. */
export function Events({ events, paused, onPause, onNearStart }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const rows = useVirtualizer({ count: events.length, getScrollElement: () => scroller.current, estimateSize: () => rowHeight, overscan: 8 })
  const [chosen, choose] = useState<number>()
  const last = events.length - 1
  const found = paused ? events.findIndex(({ seq }) => seq === chosen) : -1
  const index = found < 0 ? last : found
  const selected = events[index]
  const path = selected && eventPath(selected)

  useMovement((by) => {
    const to = Math.min(Math.max(index + by, 0), last)
    choose(events[to]?.seq)
    onPause(to < last)
    rows.scrollToIndex(to)
  })
  useActions([
    path && { key: 'enter', label: t('shell.open'), run: () => navigate(path) },
    selected?.task && { key: 't', label: t('log.this_task'), run: () => setFilter({ task: selected.task }) },
    selected?.session_id && { key: 's', label: t('log.this_session'), run: () => setFilter({ session: selected.session_id }) },
  ])

  // Earlier pages arrive above what is being read, which must stay where it is.
  const first = useRef(events[0]?.seq)
  const top = useRef(0)
  useLayoutEffect(() => {
    const box = scroller.current
    if (!box) return
    if (paused) box.scrollTop += Math.max(events.findIndex(({ seq }) => seq === first.current), 0) * rowHeight
    else box.scrollTop = box.scrollHeight
    first.current = events[0]?.seq
    top.current = box.scrollTop
  }, [events, paused])

  function onScroll({ currentTarget: box }: { currentTarget: HTMLElement }): void {
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 4
    if (box.scrollTop < top.current && !atEnd) onPause(true)
    else if (box.scrollTop > top.current && atEnd) onPause(false)
    top.current = box.scrollTop
  }

  const visible = rows.getVirtualItems()
  const nearStart = (visible[0]?.index ?? Infinity) < 40
  const nearStartNow = useRef(onNearStart)
  useLayoutEffect(() => void (nearStartNow.current = onNearStart))
  useLayoutEffect(() => void (nearStart && nearStartNow.current()), [nearStart, paused, visible])

  return (
    <div ref={scroller} tabIndex={0} onScroll={onScroll} className="min-h-0 flex-1 overflow-y-auto [overflow-anchor:none]">
      <ol aria-label={t('log.all')} className="relative" style={{ height: events.length * rowHeight }}>
        {visible.map(({ index: i, start }) => {
          const event = events[i]
          if (!event) return null
          const newDay = day(event.at) !== day(events[i - 1]?.at)
          return (
            <li key={event.seq} data-seq={event.seq} style={{ top: start, height: rowHeight }} className={cn('absolute inset-x-0', newDay && i > 0 && 'border-t', i === index ? 'bg-selected' : 'hover:bg-surface')}>
              <Line event={event} dated={newDay} />
            </li>
          )
        })}
      </ol>
    </div>
  )
}

function Line({ event, dated }: { event: Schema['Event']; dated: boolean }): ReactNode {
  const look = eventLook(event.kind)
  const path = eventPath(event)
  const layout = 'flex h-full items-center gap-2 px-4 md:gap-3'
  const cells = (
    <>
      <time dateTime={event.at} title={day(event.at)} className="flex shrink-0 justify-between text-xs text-muted-foreground tabular-nums md:w-32">
        <span className={cn('truncate max-md:hidden', dated && 'font-semibold text-foreground')}>{day(event.at)}</span>
        <span className="max-md:hidden">{clock(event.at, true)}</span>
        <span className="md:hidden">{time(event.at)}</span>
      </time>
      <Mark look={look} />
      <span className={cn('w-16 shrink-0 truncate md:w-36', toneText[look[1]])}>{eventName(event.kind)}</span>
      <span className="max-w-14 shrink-0 truncate text-muted-foreground tabular-nums md:w-20 md:max-w-none">{event.subject}</span>
      <span className="min-w-0 flex-1 truncate" title={event.summary}>{event.summary}</span>
      <span className="max-w-32 truncate text-muted-foreground max-md:hidden">{actorName(event.actor)}</span>
    </>
  )
  return path ? <Link href={path} className={layout}>{cells}</Link> : <div className={layout}>{cells}</div>
}
