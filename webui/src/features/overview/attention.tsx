import type { ReactNode } from 'react'
import { get, post, type Schema } from '@/api/client'
import { openForm } from '@/components/ui/form'
import { looks, type Look } from '@/components/ui/mark'
import { restartAction } from '@/features/chat/queue-actions'
import { confirmAction, RelayWords } from '@/features/decisions/relay'
import type { Action } from '@/lib/actions'
import { pathOf, reviewPath, versionPath } from '@/lib/paths'
import { moment } from '@/lib/time'
import { actorName, joined, nameOf, t } from '@/lib/words'
import type { Row } from './row'

type Attention = Schema['Attention']
type Notice = Schema['Notice']

const marks: Record<string, Look> = {
  accept: looks.task('done'), blocked: looks.task('blocked'), unknown_message: looks.message('unknown'), bridge_offline: looks.failure, incident: looks.failure,
}

function pageOf({ kind, subject, session_id: session = '', notice }: Attention): string | undefined {
  if (kind === 'accept' || notice?.kind === 'rejected') return reviewPath(subject)
  return notice?.kind === 'budget' ? '/usage' : (pathOf(subject) ?? pathOf(session))
}

export function attentionRow(group: string, item: Attention, sessions: Schema['Session'][]): Row {
  const path = pageOf(item)
  let row: Row = {
    key: `${group} ${item.kind} ${item.subject}`, look: marks[item.kind] ?? looks.warning, name: item.subject, title: item.title,
    state: nameOf('attention', item.kind), detail: item.detail, at: item.at, opens: path ?? '/log',
    ...particulars(item, sessions.find(({ id }) => id === item.session_id)),
  }
  if (item.notice) row = withNotice(row, item.notice, path)
  return item.relay ? withRelay(row, item.relay) : row
}

export function newsRow(notice: Notice): Row {
  const released = notice.kind === 'release'
  // A result may be a failure, so it has no tick, and shows what it says.
  const result = notice.kind === 'result'
  const row: Row = {
    key: '', look: released ? looks.version('released') : result ? ['dot', 'muted'] : looks.fact(true), name: notice.subject ?? '', title: notice.title || notice.text,
    detail: joined(actorName(notice.from), result && notice.title && notice.text), at: notice.created_at, opens: '/log',
  }
  return withNotice(row, notice, released ? versionPath(row.name) : result ? pathOf(row.name) : undefined)
}

function particulars(item: Attention, session: Schema['Session'] | undefined): Partial<Row> {
  const ofSession = { name: item.title, title: '' }
  switch (item.kind) {
    case 'incident':
      return { opens: () => readIncident(item), actions: [recovery(item)] }
    case 'own_prompt':
      return ofSession
    case 'queue_stuck':
      return { ...ofSession, actions: [restartAction(item.session_id ?? '')] }
    case 'session_problem':
      return session?.problem ? { name: session.name, title: '', state: nameOf('problem', session.problem), detail: session.problem_detail } : {}
    default:
      return {}
  }
}

function note(facts: string, text: string | undefined): ReactNode {
  return (
    <>
      <p className="mb-2 text-xs text-muted-foreground">{facts}</p>
      {text}
    </>
  )
}

/** Lets a row be read whole and acknowledged. */
function withNotice(row: Row, notice: Notice, path: string | undefined): Row {
  const { escalation } = notice
  const state = escalation ? joined(escalation.urgent && t('overview.urgent'), nameOf('escalation', escalation.kind)) : nameOf('notice', notice.kind)
  const acknowledge = (): unknown => post('/inbox/ack', { ids: [notice.id] })
  const read = (): void =>
    openForm({
      title: joined(state, notice.subject, notice.title), verb: t('overview.acknowledge'), submit: acknowledge,
      note: note(joined(actorName(notice.from), moment(notice.created_at)), notice.text),
    })
  const actions: Action[] = [...(row.actions ?? []), { key: 'a', label: t('overview.acknowledge'), writes: true, run: acknowledge }, { key: 'v', label: t('overview.read'), run: read }]
  return { ...row, key: `${row.key} ${notice.id}`, state, actions, opens: path ?? read }
}

function withRelay(row: Row, relay: Schema['Relay']): Row {
  const below = <div className="mt-1 border-l-2 pl-3"><RelayWords relay={relay} /></div>
  return { ...row, state: t('relay.waits'), detail: '', below, actions: [confirmAction(relay), ...(row.actions ?? [])] }
}

async function readIncident(item: Attention): Promise<void> {
  const incident = (await get('/incidents', { limit: 0 })).items?.find(({ id }) => id === item.subject)
  if (!incident) return openForm({ title: item.subject, note: item.detail })
  const facts = joined(
    actorName(incident.raised.by), moment(incident.raised.at), t.count('overview.raised', incident.count),
    nameOf('level', incident.level), incident.rises_at && t('overview.rises', moment(incident.rises_at)),
  )
  openForm({ title: joined(incident.id, incident.name), note: note(facts, incident.detail) })
}

function recovery(item: Attention): Action {
  const run = (): void =>
    openForm({
      title: t('overview.recover_title', item.title), note: item.detail, verb: t('overview.recover'), fields: [{ name: 'detail', label: t('card.words') }],
      submit: ({ detail }) => post('/incidents/recover', { name: item.subject, detail }),
    })
  return { key: 'r', label: t('overview.recover'), writes: true, run }
}
