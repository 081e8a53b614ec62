import { useRef, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import type { Schema } from '@/api/client'
import { Button } from '@/components/ui/button'
import { Status } from '@/components/ui/mark'
import { ActionMenu } from '@/components/ui/menu'
import { Toolbar } from '@/components/ui/page'
import { Back } from '@/components/ui/split'
import { useActions, type Actions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { Card } from './card'
import { Consult } from './consult'
import { Revisions } from './revisions'
import { stateOf } from './state'
import { verbsOf } from './verbs'
import { t } from './words'

type Pane = 'card' | 'consult' | 'history'

/** A card, its consult and its revisions: one at a time or, where there is room, the card beside another. */
export function Detail({ card }: { card: Schema['DecisionDetail'] }): ReactNode {
  const [pane, setPane] = useState<Pane>('card')
  const input = useRef<HTMLTextAreaElement>(null)
  const sides: Pane[] = card.consult ? ['consult', 'history'] : ['history']
  const side = pane === 'card' ? sides[0] : pane
  const task = card.tasks?.[0]
  const [look, state] = stateOf(card)
  const { main, others } = verbsOf(card)

  function ask(): void {
    flushSync(() => setPane('consult'))
    input.current?.focus()
  }

  const menu: Actions = [
    ...main,
    card.verbs?.includes('consult') && { key: 'c', label: t('decisions.ask'), writes: true, run: ask },
    task && { key: 't', label: t('chat.its_task'), run: () => navigate(`/tasks/${task}`) },
    card.asked.by_id && { key: 'w', label: t('decisions.asker'), run: () => navigate(`/chat/${card.asked.by_id}`) },
    ...others,
  ]
  useActions(menu)

  const switcher = (panes: Pane[], current: Pane | undefined): ReactNode =>
    panes.map((one) => (
      <Button key={one} variant="ghost" aria-pressed={one === current} onClick={() => setPane(one)}>
        {t(`decisions.${one}`)}
        {one === 'history' && card.revision > 1 && <span className="font-normal tabular-nums">{card.revision}</span>}
      </Button>
    ))

  return (
    <div className="flex min-h-0 flex-1 max-xl:flex-col">
      <div className={cn('flex min-h-0 min-w-0 flex-col xl:flex-1', pane === 'card' && 'flex-1')}>
        <Toolbar className="flex-nowrap pr-2">
          <Back href="/decisions" label={t('cards.back')} />
          <span className="font-semibold tabular-nums">{card.id}</span>
          <Status look={look} className="flex-1 text-xs">{state}</Status>
          <ActionMenu actions={menu} label={t('web.actions', card.id)} />
        </Toolbar>
        <Toolbar className="gap-1 px-2 max-md:*:flex-1 xl:hidden">{switcher(['card', ...sides], pane)}</Toolbar>
        <div role="region" aria-label={t('decisions.card')} tabIndex={0} className={cn('relative min-h-0 flex-1 overflow-y-auto', pane !== 'card' && 'max-xl:hidden')}>
          <Card card={card} steps={main} />
        </div>
      </div>
      <div className={cn('flex min-h-0 flex-col max-xl:flex-1 xl:w-100 xl:border-l', pane === 'card' && 'max-xl:hidden')}>
        <Toolbar className="gap-1 px-2 max-xl:hidden">{switcher(sides, side)}</Toolbar>
        {side === 'consult' && card.consult ? <Consult card={card} consult={card.consult} input={input} /> : <Revisions card={card} />}
      </div>
    </div>
  )
}
