import { ArrowDown } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Button } from '@/components/ui/button'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import type { History } from './history'
import { Turn } from './turn'
import { t } from './words'

interface TranscriptProps {
  history: History
  /** What to call the agent. */
  name: string
  /** With it, a finished turn can be rewound. */
  session?: Schema['Session']
  /** Shows wake-ups whole, and every step. */
  unfolded?: boolean
  invitation?: string
}

/** A conversation. It follows its end, unless the person has scrolled away from there. */
export function Transcript({ history, name, session, unfolded = false, invitation }: TranscriptProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null)
  const content = useRef<HTMLDivElement>(null)
  const place = useRef({ following: true, top: 0, fromEnd: 0 })
  const [away, setAway] = useState(false)
  const first = history.query.data?.[0]?.id

  useEffect(() => {
    const observer = new ResizeObserver(() => place.current.following && frame.current?.scrollTo({ top: frame.current.scrollHeight }))
    for (const element of [frame.current, content.current]) if (element) observer.observe(element)
    return () => observer.disconnect()
  }, [])

  // Earlier messages arrive above, and must not move what is being read.
  useLayoutEffect(() => {
    if (frame.current && place.current.fromEnd > 0) frame.current.scrollTop = frame.current.scrollHeight - place.current.fromEnd
    place.current.fromEnd = 0
  }, [first])

  function loadEarlier(): void {
    if (frame.current) place.current.fromEnd = frame.current.scrollHeight - frame.current.scrollTop
    history.loadEarlier?.()
  }

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    // Text that grows also leaves the end behind, so only a move upwards stops the following.
    const upwards = scrollTop < place.current.top
    const following = scrollHeight - scrollTop - clientHeight < 24 || (place.current.following && !upwards)
    place.current = { ...place.current, following, top: scrollTop }
    setAway(!following)
    if (upwards && !following && scrollTop < clientHeight && history.loadEarlier) loadEarlier()
  }

  const page = (by: number): void => frame.current?.scrollBy({ top: by * frame.current.clientHeight * 0.85 })
  useActions([
    { key: 'pgup K', label: `${t('chat.scroll')} ↑`, quiet: true, run: () => page(-1) },
    { key: 'pgdown J', label: `${t('chat.scroll')} ↓`, quiet: true, run: () => page(1) },
  ])

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div ref={frame} role="region" aria-label={t('talk.messages')} tabIndex={0} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto" onScroll={(event) => onScroll(event.currentTarget)}>
        <div ref={content} className="mx-auto flex w-full max-w-3xl shrink-0 grow flex-col gap-6 p-4">
          {history.loadEarlier && (
            <Button variant="ghost" size="sm" className="self-center" onClick={loadEarlier}>
              {t('talk.earlier')}
            </Button>
          )}
          <Loaded query={history.query}>
            {(messages) =>
              messages.length === 0 ? (
                <Empty title={t('chat.no_message')} text={invitation} />
              ) : (
                messages.map((message) => <Turn key={message.id} message={message} name={name} session={session} unfolded={unfolded} />)
              )
            }
          </Loaded>
        </div>
      </div>
      {away && (
        <Button className="absolute bottom-2 self-center rounded-full shadow-md" onClick={() => frame.current?.scrollTo({ top: frame.current.scrollHeight })}>
          <ArrowDown />
          {t('talk.latest')}
        </Button>
      )}
    </div>
  )
}
