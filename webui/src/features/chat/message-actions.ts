import { post, type Schema } from '@/api/client'
import { openForm, type Field } from '@/components/ui/form'
import type { Action } from '@/lib/actions'
import { joined } from '@/lib/words'
import { needing } from './ability'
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

export function cancelAction(queued: Message[]): Action {
  const run = (): void =>
    openForm({
      id: formId('cancel', queued),
      title: t('chat.cancel_title'),
      verb: t('chat.cancel'),
      fields: [messageField(queued, t('chat.message'))],
      submit: ({ id }) => post('/messages/{id}/cancel', { id }),
    })
  return { key: 'c', label: t('chat.cancel'), writes: true, run }
}

export function resolveAction(unknown: Message[]): Action {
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
  return { key: 'r', label: t('chat.resolve'), writes: true, run }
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
export function turnActions(session: Session, turn: Message, all?: Message[]): Action[] {
  if (session.status !== 'active') return []
  const common = { writes: true, ...needing(session, 'rewind') }
  return [
    { ...common, key: all && 'E', label: t('host.resend'), run: () => askResend(session, turn) },
    { ...common, label: t('host.regenerate'), run: () => askRegenerate(session, turn) },
    { ...common, key: all && 'z', label: t(all ? 'host.rewind' : 'talk.rewind_here'), run: () => askRewind(session, all ?? [turn]) },
  ]
}
