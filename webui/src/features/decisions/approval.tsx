import { Fragment, useState, type ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { Kbd } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { openForm } from '@/components/ui/form'
import { runAction, useActions, type Action } from '@/lib/actions'
import { visible } from '@/lib/visible'
import { actorName, joined, sentence } from '@/lib/words'
import { t } from './words'

type Card = Schema['Decision']
type Verdict = NonNullable<Schema['Response']['verdict']>

/** All that an approval asks for. A blank impact must not read as no impact, so only terse leaves it out. */
export function Operation({ card, terse }: { card: Card; terse?: boolean }): ReactNode {
  const facts = [
    ...(terse ? [[t('card.context'), card.context]] : []),
    [t('card.impact'), card.impact],
    [t('card.rollback'), card.rollback],
  ].filter(([, text]) => text || !terse)
  return (
    <div className="space-y-2">
      <pre className="rounded-md border bg-background p-3 text-xs leading-5 wrap-anywhere whitespace-pre-wrap">{visible(card.operation ?? '')}</pre>
      {facts.length > 0 && (
        <dl className="grid grid-cols-[auto_1fr] gap-x-5 gap-y-1">
          {facts.map(([label, text]) => (
            <Fragment key={label}>
              <dt className="text-muted-foreground">{label}</dt>
              <dd className={text ? 'wrap-anywhere whitespace-pre-wrap' : 'text-muted-foreground'}>{text || t('card.not_stated')}</dd>
            </Fragment>
          ))}
        </dl>
      )}
    </div>
  )
}

function answer({ id, revision }: Card, verdict: Verdict, text?: string): Promise<unknown> {
  return post('/decisions/{id}/answer', { id, revision, verdict, text })
}

function ask(card: Card, verdict: Verdict, verb: string): void {
  const refusing = verdict === 'refuse'
  const note = (
    <div className="space-y-2">
      <p>{t('card.asks', actorName(card.asked.by))}</p>
      <Operation card={card} />
    </div>
  )
  openForm({
    id: `${verdict} ${card.id}`,
    title: joined(card.id, card.title),
    note,
    verb,
    danger: refusing,
    fields: refusing ? [{ name: 'why', label: t('chat.why'), hint: t('card.refuse_hint'), multiline: true }] : [],
    submit: ({ why }) => answer(card, verdict, why),
  })
}

/**
 * The answers to an approval, with their keys. A key always shows the operation first, since it can be
 * pressed by mistake; a button does too, unless the whole operation is inView above it.
 */
export function Verdicts({ card, inView }: { card: Card; inView: boolean }): ReactNode {
  const [busy, setBusy] = useState(false)
  const offer = (key: string, verdict: Verdict, label: string, verb = label): Action & { verdict: Verdict } => ({ key, verdict, label, writes: true, run: () => ask(card, verdict, verb) })
  const offers = [
    offer('y', 'approve', t('card.approve')),
    ...(card.prompt?.for_session ? [offer('Y', 'approve_for_session', t('card.approve_session'), t('card.approve_session_verb'))] : []),
    offer('d', 'refuse', t('card.refuse')),
  ]
  if (useActions(offers).length === 0) return null

  async function press({ verdict, run }: (typeof offers)[number]): Promise<void> {
    setBusy(true)
    await runAction({ run: inView && verdict !== 'refuse' ? () => answer(card, verdict) : run })
    setBusy(false)
  }

  // The second click of a double click could land on the next card.
  return (
    <div className="flex flex-wrap gap-2 pb-1">
      {offers.map((one) => (
        <Button key={one.key} variant={one.verdict === 'approve' ? 'primary' : 'outline'} className="max-md:flex-1" aria-disabled={busy} onClick={(event) => busy || event.detail > 1 || void press(one)}>
          {sentence(one.label)}
          <span aria-hidden className="flex max-md:hidden"><Kbd>{one.key ?? ''}</Kbd></span>
        </Button>
      ))}
    </div>
  )
}
