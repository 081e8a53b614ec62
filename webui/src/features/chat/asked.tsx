import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { looks, Mark } from '@/components/ui/mark'
import { IdLink } from '@/components/ui/page'
import { Operation, Verdicts } from '@/features/decisions/approval'
import { useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { t } from './words'

/** The card that the session's host waits on, or else its oldest for the person. An approval is answered in place. */
export function Asked({ session }: { session: Schema['Session'] }): ReactNode {
  const cards = useView('/decisions', { status: ['open'], limit: 0 }).data?.items ?? []
  const card = cards.find(({ id }) => id === session.prompt) ?? cards.findLast(({ asked, with_person }) => with_person && asked.by_id === session.id)
  const open = card && { key: 'D', label: t('chat.open_card'), run: () => navigate(`/decisions/${card.id}`) }
  useActions([open])
  if (!card) return null
  // Only what surely fits without scrolling is approved in one click.
  const text = [card.operation, card.context, card.impact, card.rollback].join('\n')
  const brief = text.length < 300 && text.split('\n').length < 9
  return (
    <section aria-label={card.id} className="space-y-2 rounded-xl border border-warn/40 bg-warn/5 px-3 py-2">
      <div className="flex items-center gap-2">
        <Mark look={looks.warning} />
        <IdLink id={card.id} />
        <span title={card.title} className="min-w-0 flex-1 truncate font-medium">{card.title}</span>
        {card.kind !== 'approval' && <ActionButton action={open} size="sm" />}
      </div>
      {card.kind === 'approval' && (
        <>
          <div tabIndex={brief ? undefined : 0} className={brief ? undefined : 'max-h-[25dvh] overflow-y-auto'}>
            <Operation card={card} terse />
          </div>
          <Verdicts key={card.id} card={card} inView={brief} />
        </>
      )}
    </section>
  )
}
