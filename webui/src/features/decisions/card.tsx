import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { stampOf } from '@/components/ui/facts'
import { looks, Mark, toneText } from '@/components/ui/mark'
import { Markdown } from '@/components/ui/markdown'
import { IdLink, Section } from '@/components/ui/page'
import { Line } from '@/components/ui/line'
import { ProofBadge } from '@/features/tasks/proof'
import type { Action } from '@/lib/actions'
import { moment } from '@/lib/time'
import { joined, nameOf, sentence } from '@/lib/words'
import { Answer } from './answer'
import { Operation, Verdicts } from './approval'
import { Callout } from '@/components/ui/callout'
import { ChangesSince } from './changes'
import { ConsultState } from './consult'
import { Relayed } from './relay'
import { Signoff } from './signoff'
import { t } from './words'

type Detail = Schema['DecisionDetail']

/** All that a card asks, after what has happened since it was asked. steps are the verbs that move it on. */
export function Card({ card, steps }: { card: Detail; steps: Action[] }): ReactNode {
  const { answer } = card
  const buttons = (
    <div className="flex flex-wrap gap-2 pt-1 empty:hidden">
      {steps.map((step, index) => <ActionButton key={step.key} action={step} variant={index === 0 ? 'primary' : 'outline'} />)}
    </div>
  )
  return (
    <div className="mx-auto w-full max-w-3xl space-y-5 p-4 md:p-6">
      <header className="space-y-1">
        <h2 className="text-lg leading-snug font-semibold wrap-anywhere">{card.title}</h2>
        <p className="wrap-anywhere text-muted-foreground">
          {joined(sentence(nameOf('kind', card.kind)), t('decisions.revision', card.revision), stampOf(card.asked), card.origin && t('graph.imported'), card.status === 'open' && card.expires_at && t('decisions.expires', moment(card.expires_at)))}
        </p>
      </header>
      <Setback card={card} />
      {card.relay && <Relayed relay={card.relay} />}
      {answer ? (
        <Callout title={t('decisions.answer')} aside={joined(stampOf(answer), t('decisions.revision', answer.revision))} look={looks.decision(card.status)}>
          <p className="whitespace-pre-wrap">{answer.says}</p>
          {buttons}
        </Callout>
      ) : (
        buttons
      )}
      {card.context && !card.signoff && <Markdown>{card.context}</Markdown>}
      {card.signoff ? (
        <Signoff card={card} signoff={card.signoff} />
      ) : card.kind === 'approval' ? (
        <Section title={t('card.operation')} className="space-y-3">
          <Operation card={card} />
          {card.verbs?.includes('answer') && <Verdicts card={card} inView />}
        </Section>
      ) : (
        <Answer card={card} />
      )}
      {!!card.waiting?.length && (
        <Section title={t('decisions.tasks')} aside={card.waiting.length}>
          <ul className="divide-y rounded-lg border">
            {card.waiting.map((task) => <WaitingTask key={task.id} task={task} decision={card.id} />)}
          </ul>
        </Section>
      )}
      {card.consult && <Records card={card} consult={card.consult} />}
    </div>
  )
}

/** Why a card was sent back, revised, withdrawn or expired. An answer that a revision set aside is shown beside the changes. */
function Setback({ card }: { card: Detail }): ReactNode {
  const last = card.history?.findLast(({ kind }) => kind === 'submitted' || kind === 'returned')
  if (card.status === 'open' && last?.kind === 'submitted') {
    return (
      <Callout title={t('cards.reconfirm')} aside={card.why}>
        <p className="whitespace-pre-wrap text-muted-foreground">{t('cards.earlier_answer', last.revision, last.text)}</p>
        <ChangesSince card={card} revision={last.revision} />
      </Callout>
    )
  }
  const cause = card.history?.findLast(({ text }) => text === card.why)?.kind ?? card.status
  return card.why && <Callout title={sentence(nameOf('decision', cause))}><p className="whitespace-pre-wrap">{card.why}</p></Callout>
}

function WaitingTask({ task, decision }: { task: Schema['TaskBrief']; decision: string }): ReactNode {
  const look = looks.task(task.status, task.ready)
  const waits = task.status === 'todo' && task.waits_for_decisions?.includes(decision)
  return (
    <li className="flex items-center gap-2 px-3 py-2">
      <Mark look={look} />
      <IdLink id={task.id} />
      <span title={task.title} className="min-w-0 flex-1 truncate">{task.title}</span>
      <ProofBadge task={task} terse />
      <span className={`shrink-0 text-xs ${toneText[look[1]]}`}>{task.ready ? t('task.ready') : waits ? t('graph.waits', decision) : nameOf('task', task.status)}</span>
    </li>
  )
}

/** Accepted, implemented and archived are three records, and none implies another. */
function Records({ card, consult }: { card: Detail; consult: Schema['Consult'] }): ReactNode {
  const record = (stamp: Schema['Stamp'] | undefined): ReactNode => <Line look={looks.fact(!!stamp)}>{stamp ? stampOf(stamp) : t('decisions.not_recorded')}</Line>
  const records: [string, ReactNode][] = [
    [t('decisions.accepted'), record(card.acceptance)],
    [t('decisions.implemented'), record(card.implementation)],
    [t('decisions.consult_session'), <ConsultState consult={consult} />],
  ]
  return (
    <Section title={t('decisions.records')}>
      <dl className="grid rounded-lg border max-sm:divide-y sm:grid-cols-3 sm:divide-x">
        {records.map(([label, state]) => (
          <div key={label} className="px-3 py-2">
            <dt className="text-xs text-muted-foreground">{label}</dt>
            <dd>{state}</dd>
          </div>
        ))}
      </dl>
    </Section>
  )
}
