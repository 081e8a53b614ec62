import { MessageSquare, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useParams } from 'wouter'
import type { Schema } from '@/api/client'
import { useStatus, useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { ActionMenu } from '@/components/ui/menu'
import { Split, SplitList } from '@/components/ui/split'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions, type Action } from '@/lib/actions'
import { Phrase } from './phrase'
import { SessionPane } from './session-pane'
import { SessionRow } from './session-row'
import { askDiscover, askNew, hostsOf, unusedName } from './start'
import { t } from './words'

function rank({ status, role }: Schema['Session']): number {
  return status === 'archived' ? 3 : role === 'controller' ? 0 : role === 'deputy' ? 1 : 2
}

export default function Chat(): ReactNode {
  const { id } = useParams<{ id?: string }>()
  const [archived, setArchived] = useState(false)
  const query = useView('/sessions', { all: archived, limit: 0 }, { keepPrevious: true })
  const shown = useView('/sessions/{id}', { id: id ?? '' }, { enabled: !!id })
  const sessions = query.data?.items?.toSorted((a, b) => rank(a) - rank(b)) ?? []
  const selected = shown.data?.id ?? id
  const { hosts, why } = hostsOf(useStatus()?.bridges ?? [])

  const start: Action = { key: 'n', label: t('chat.new'), writes: true, unsupported: why, run: () => askNew(hosts, unusedName(sessions)) }
  const discover: Action = { key: 'N', label: t('host.discover'), writes: true, unsupported: why, run: () => askDiscover(hosts, unusedName(sessions)) }
  const toggle: Action = { key: 'A', label: t(archived ? 'chat.hide_archived' : 'chat.show_archived'), run: () => setArchived(!archived) }
  // An open session lists these after its own, so that the footer hints at its keys first.
  const listActions = [start, discover, toggle]
  useActions(shown.data ? [] : listActions)

  const none = (
    <Empty icon={<MessageSquare />} title={t('chat.empty')} text={t('chat.empty_explain')}>
      {why && <p className="mb-1 w-full text-warn"><Phrase>{why}</Phrase></p>}
      <ActionButton action={!why && start} variant="primary" />
      <ActionButton action={!why && discover} />
      <ActionButton action={!archived && toggle} variant="ghost" />
    </Empty>
  )
  const controls = (
    <>
      <ActionButton action={start} variant="ghost" size="icon"><Plus /></ActionButton>
      <ActionMenu actions={[discover, toggle]} label={t('talk.list_actions')} />
    </>
  )
  const list = (
    <SplitList title={t('section.sessions')} count={sessions.length} controls={controls}>
      {sessions.map((session) => <SessionRow key={session.id} session={session} selected={session.id === selected} />)}
    </SplitList>
  )
  return (
    <Loaded query={query}>
      {() =>
        sessions.length === 0 && !id ? none : (
          <Split base="/chat" label={t('section.sessions')} ids={sessions.map((session) => session.id)} selected={selected} list={list}>
            {id && <Loaded query={shown}>{(session) => <SessionPane key={session.id} session={session} sessions={sessions} listActions={listActions} />}</Loaded>}
          </Split>
        )
      }
    </Loaded>
  )
}
