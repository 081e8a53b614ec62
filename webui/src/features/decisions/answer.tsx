import { useRef, useState, type FormEvent, type ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { Button } from '@/components/ui/button'
import { openForm } from '@/components/ui/form'
import { composing, Textarea } from '@/components/ui/input'
import { looks } from '@/components/ui/mark'
import { Section } from '@/components/ui/page'
import { ErrorNote } from '@/components/ui/state'
import { Line } from '@/components/ui/line'
import { useActions, type Action } from '@/lib/actions'
import { createStore, useStore } from '@/lib/store'
import { joined } from '@/lib/words'
import { Callout } from '@/components/ui/callout'
import { ChangesSince } from './changes'
import { Options } from './options'
import { t } from './words'

type Card = Schema['DecisionDetail']
type Reply = Schema['Reply']

/** An answer that is not yet submitted, and the revision that was on screen when it was last picked or begun. */
interface Draft {
  revision: number
  replies: Reply[]
}

const drafts = createStore<Record<string, Draft | undefined>>({})

function keep(id: string, draft: Draft | undefined): void {
  drafts.set({ ...drafts.get(), [id]: draft })
}

function askTakeAll({ id, revision, title }: Card, questions: Schema['Question'][]): void {
  const lines = questions.map(({ prompt, options, recommended = 0 }) => `${prompt} → ${recommended}. ${options?.[recommended - 1]?.label}`)
  openForm({
    title: joined(id, t('decisions.revision', revision), title),
    note: lines.join('\n'),
    verb: t('card.take_all'),
    submit: () => post('/decisions/{id}/answer', { id, revision, recommended: true }).then(() => keep(id, undefined)),
  })
}

/** A choice's options or a card's questions, which are also the form that answers them. */
export function Answer({ card }: { card: Card }): ReactNode {
  const form = useRef<HTMLFormElement>(null)
  const [error, setError] = useState<unknown>()
  const [busy, setBusy] = useState(false)
  const { id, revision, answer } = card
  const open = !!card.verbs?.includes('answer')
  const choice = card.kind === 'choice'
  const questions = choice ? [{ prompt: card.title, options: card.options, recommended: card.recommended }] : (card.questions ?? [])
  const given: Reply[] = choice && answer ? [answer] : (answer?.replies ?? [])

  // After a revision an option's number may mean something else, so picks lapse and only words stay.
  const draft = useStore(drafts)[id]
  const overtaken = open && !!draft && draft.revision !== revision
  const replies = questions.map((_, index): Reply => ({ text: draft?.replies[index]?.text, option: overtaken ? undefined : draft?.replies[index]?.option }))
  const complete = replies.every(({ option, text }) => option || text?.trim())
  const edit = (index: number, change: Reply, seen: number): void => keep(id, { revision: seen, replies: replies.with(index, { ...replies[index], ...change }) })

  const takeAll: Action | false = open && !choice && questions.every(({ recommended }) => recommended) && { key: 'R', label: t('card.take_all'), writes: true, run: () => askTakeAll(card, questions) }
  useActions([open && { key: 'a', label: t('card.answer'), writes: true, run: () => form.current?.querySelector<HTMLElement>('input, textarea')?.focus() }, takeAll])

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault()
    if (busy || !complete) return
    setBusy(true)
    setError(undefined)
    await post('/decisions/{id}/answer', { id, revision, replies }).then(() => keep(id, undefined), setError)
    setBusy(false)
  }

  return (
    <form ref={form} className="space-y-4" onSubmit={submit} onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !composing(event) && void submit(event)}>
      {overtaken && (
        <Callout title={t('cards.revised')}>
          <ChangesSince card={card} revision={draft.revision} />
        </Callout>
      )}
      {questions.map(({ prompt, options, recommended }, index) => {
        const title = choice ? t('card.options') : t('card.question_of', index + 1, questions.length)
        const reply = replies[index]
        const clear = open && !!reply?.option && <Button variant="ghost" size="sm" className="max-md:h-7" onClick={() => edit(index, { option: undefined }, revision)}>{t('cards.clear')}</Button>
        return (
          <Section key={index} title={title} controls={clear}>
            <div className="space-y-2">
              {!choice && <p className="wrap-anywhere whitespace-pre-wrap">{prompt}</p>}
              {options && <Options label={title} options={options} recommended={recommended} chosen={given[index]?.option} picked={open ? reply?.option : undefined} onPick={open ? (option) => edit(index, { option }, revision) : undefined} />}
              {!choice && given[index]?.text && <Line look={looks.fact(true)}>{given[index].text}</Line>}
              {open && (
                <Textarea aria-label={t('card.words')} placeholder={t('card.words_hint')} className="min-h-9" value={reply?.text ?? ''} onChange={(event) => edit(index, { text: event.target.value }, draft?.revision ?? revision)} />
              )}
            </div>
          </Section>
        )
      })}
      <ErrorNote error={error} />
      {open && (
        <div className="flex flex-wrap gap-2 max-md:*:h-11 max-md:*:flex-auto">
          <Button type="submit" variant="primary" disabled={!complete} aria-disabled={busy || !complete}>{t('cards.submit', revision)}</Button>
          <ActionButton action={takeAll} />
        </div>
      )}
    </form>
  )
}
