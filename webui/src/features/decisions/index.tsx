import { Scale } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useParams } from 'wouter'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Empty, Loaded } from '@/components/ui/state'
import { Split, SplitRow, Summary } from '@/components/ui/split'
import { useActions } from '@/lib/actions'
import { actorName, joined } from '@/lib/words'
import { Detail } from './detail'
import { stateOf } from './state'
import { t } from './words'

type Card = Schema['Decision']

const pageSize = 50

/** Takes cards newest first. Those that wait for the person are listed oldest first, as a queue. */
function grouped(live: Card[], closed: Card[]): { title: string; cards: Card[] }[] {
  // A card that was closed between the two fetches is in both.
  const all = [...live.filter(({ id }) => !closed.some((card) => card.id === id)), ...closed]
  const under = (group: Card['group']): { title: string; cards: Card[] } => ({ title: t(`decisions.${group}`), cards: all.filter((card) => card.group === group) })
  const queue = under('for_you')
  return [{ ...queue, cards: queue.cards.reverse() }, ...[under('under_way'), under('closed')].filter(({ cards }) => cards.length > 0)]
}

export default function Decisions(): ReactNode {
  const { id } = useParams<{ id?: string }>()
  const [limit, setLimit] = useState(pageSize)
  const live = useView('/decisions', { closed: false, limit: 0 })
  const closed = useView('/decisions', { closed: true, limit }, { keepPrevious: true })
  const shown = useView('/decisions/{id}', { id: id ?? '' }, { enabled: !!id })
  const selected = shown.data?.id ?? id
  const groups = grouped(live.data?.items ?? [], closed.data?.items ?? [])
  const ids = groups.flatMap(({ cards }) => cards.map((card) => card.id))
  const [earlier] = useActions([closed.data?.next && { key: 'm', label: t('decisions.earlier'), run: () => setLimit(limit + pageSize) }])

  const list = (
    <div className="min-h-0 flex-1 space-y-3 overflow-y-auto p-2">
      {groups.map(({ title, cards }) => (
        <section key={title} aria-label={title}>
          <h2 className="px-2 py-1.5 text-xs font-medium text-muted-foreground">
            {title} <span className="ml-1 font-normal">{cards.length || t('overview.nothing')}</span>
          </h2>
          <ul className="space-y-px">
            {cards.map((card) => <Row key={card.id} card={card} selected={card.id === selected} />)}
          </ul>
        </section>
      ))}
      <ActionButton action={earlier} variant="ghost" className="w-full" />
    </div>
  )
  return (
    <Loaded query={live.data ? closed : live}>
      {() =>
        ids.length === 0 && !id ? (
          <Empty icon={<Scale />} title={t('decisions.none')} text={t('cards.explain')} />
        ) : (
          <Split base="/decisions" label={t('tab.decisions')} ids={ids} selected={selected} list={list}>
            {id && <Loaded query={shown}>{(card) => <Detail key={card.id} card={card} />}</Loaded>}
          </Split>
        )
      }
    </Loaded>
  )
}

function Row({ card, selected }: { card: Card; selected: boolean }): ReactNode {
  const [look, state] = stateOf(card)
  return (
    <SplitRow href={`/decisions/${card.id}`} selected={selected}>
      <Summary look={look} title={card.title} at={card.updated_at} state={state} detail={joined(card.id, actorName(card.asked.by))} />
    </SplitRow>
  )
}
