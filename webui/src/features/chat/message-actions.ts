import { post, type Schema } from '@/api/client'
import { openForm, type Field } from '@/components/ui/form'
import type { Action, Actions } from '@/lib/actions'
import { joined } from '@/lib/words'
import { withVerb } from './verbs'
import { t } from './words'

type Message = Schema['Message']
type Session = Schema['Session']

function messageField(messages: Message[], label: string): Field<'id'> {
  return { name: 'id', label, options: messages.map(({ id, text }) => ({ value: id, label: `${id}  ${text.slice(0, 60)}` })) }
}

// A kept form must not bring back the choice of a message that it no longer lists.
function formId(verb: string, messages: Message[]): string {
  return `${verb} ${messages.map(({ id }) => id).join()}`
}

/** Cancels one of those messages that wait. A running turn has the session's stop. */
export function cancelAction(messages: Message[]): Action | false {
  const queued = messages.filter(({ status, verbs }) => status === 'queued' && verbs?.includes('cancel'))
  const run = (): void =>
    openForm({
      id: formId('cancel', queued),
      title: t('chat.cancel_title'),
      verb: t('chat.cancel'),
      fields: [messageField(queued, t('chat.message'))],
      submit: ({ id }) => post('/messages/{id}/cancel', { id }),
    })
  return queued.length > 0 && { key: 'c', label: t('chat.cancel'), writes: true, run }
}

export function resolveAction(messages: Message[]): Action | false {
  const unknown = messages.filter(({ verbs }) => verbs?.includes('resolve'))
  const outcomes = ['drop', 'answered', 'resend'] as const
  const run = (): void =>
    openForm({
      id: formId('resolve', unknown),
      title: t('chat.resolve_title'),
      note: t('chat.resolve_note'),
      verb: t('chat.resolve'),
      fields: [{ name: 'as', label: t('chat.outcome'), options: outcomes.map((value) => ({ value, label: t(`chat.as_${value}`) })) }, messageField(unknown, t('chat.message'))],
      submit: ({ id, as }) => post('/messages/{id}/resolve', { id, as: as as (typeof outcomes)[number] }),
    })
  return unknown.length > 0 && { key: 'r', label: t('chat.resolve'), writes: true, run }
}

/** turns are newest first. */
function askRewind(session: Session, turns: Message[]): void {
  openForm({
    id: formId('rewind', turns),
    title: joined(t('host.rewind'), session.name),
    note: t('host.rewind_note'),
    verb: t('host.rewind'),
    fields: [
      { ...messageField(turns, t('host.drop_from')), half: true },
      { name: 'keep', label: t('host.keep'), hint: t('host.keep_hint'), half: true },
      { name: 'text', label: t('host.then_send'), hint: t('host.then_send_hint'), multiline: true },
    ],
    submit: ({ id, keep, text }) => {
      if (!/^\d*$/.test(keep.trim())) throw new Error(t('host.keep_invalid'))
      return post('/sessions/{id}/rewind', { id: session.id, text, ...(keep.trim() ? { keep: Number(keep) } : { before: id }) })
    },
  })
}

function askResend(session: Session, turn: Message): void {
  openForm({
    title: joined(t('host.resend'), turn.id),
    note: joined(`${t('host.drop_from')}: ${turn.id}`, t('host.rewind_note')),
    verb: t('chat.send'),
    fields: [{ name: 'text', label: t('chat.message'), value: turn.text, multiline: true }],
    submit: ({ text }) => {
      if (!text.trim()) throw new Error(t('host.resend_blank'))
      return post('/sessions/{id}/rewind', { id: session.id, before: turn.id, text })
    },
  })
}

function askRegenerate(session: Session, turn: Message): void {
  openForm({
    title: joined(t('host.regenerate'), turn.id),
    note: t('talk.regenerate_note', turn.id),
    verb: t('host.regenerate'),
    submit: () => post('/sessions/{id}/rewind', { id: session.id, before: turn.id, regenerate: true }),
  })
}

/** The ways back to a turn. Given all the turns, newest first, they are the session's own actions and have keys. */
export function turnActions(session: Session, turn: Message, all?: Message[]): Actions {
  if (!turn.verbs?.includes('rewind')) return []
  return [
    { key: all && 'E', label: t('host.resend'), run: () => askResend(session, turn) },
    { label: t('host.regenerate'), run: () => askRegenerate(session, turn) },
    { key: all && 'z', label: t(all ? 'host.rewind' : 'talk.rewind_here'), run: () => askRewind(session, all ?? [turn]) },
  ].map((action) => withVerb(session, 'rewind', action))
}
