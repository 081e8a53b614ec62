import { useRef, useState, type ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { useCanWrite, useView } from '@/api/queries'
import { useActions, type Action } from '@/lib/actions'
import { needing } from './ability'
import { Asked } from './asked'
import { Composer } from './composer'
import { hasContent, useDraft } from './drafts'
import { isTurn, useHistory } from './history'
import { cancelAction, resolveAction, turnActions } from './message-actions'
import { sessionActions } from './session-actions'
import { SessionHead } from './session-head'
import { stopAction } from './stop'
import { Transcript } from './transcript'
import { t } from './words'

interface PaneProps {
  session: Schema['Session']
  sessions: Schema['Session'][]
  listActions: Action[]
}

export function SessionPane({ session, sessions, listActions }: PaneProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null)
  const [unfolded, setUnfolded] = useState(false)
  const history = useHistory(session.id)
  const target = useView('/targets', {}).data?.items?.find(({ id }) => id === session.name)
  const stuck = useView('/messages', { session: session.id, status: ['queued', 'unknown'] }).data?.items ?? []
  const queued = stuck.filter(({ status }) => status === 'queued')
  const unknown = stuck.filter(({ status }) => status === 'unknown')
  const turns = history.query.data?.filter(isTurn).reverse() ?? []
  const canSend = useCanWrite() && session.status === 'active'
  const draft = useDraft(session.id)

  // A managed session's bridge can end the process, whatever the host offers.
  const stop: Action | false = !!session.in_flight && { ...stopAction(session.id), ...(session.mode !== 'managed' && needing(session, 'stop')) }
  const menu = sessionActions(session, target, sessions)
  useActions([
    canSend && { key: 'enter', label: t('chat.write'), writes: true, run: () => input.current?.focus() },
    stop,
    unknown.length > 0 && resolveAction(unknown),
    queued.length > 0 && cancelAction(queued),
    ...menu,
    ...(turns[0] ? turnActions(session, turns[0], turns) : []),
    { key: 'w', label: t('chat.unfold'), run: () => setUnfolded(!unfolded) },
    ...listActions,
  ])

  return (
    <>
      <SessionHead session={session} target={target} unknown={unknown} actions={menu} />
      <Transcript history={history} name={session.name} session={session} unfolded={unfolded} invitation={canSend && session.mode === 'managed' ? t('chat.no_message_explain') : undefined} />
      <div className="mx-auto w-full max-w-3xl shrink-0 space-y-2 px-4 pb-3 empty:hidden max-md:px-2 max-md:pb-2">
        <Asked session={session} />
        {/* A draft stays in reach if its session is archived under it. */}
        {(canSend || hasContent(draft)) && (
          <Composer
            owner={session.id}
            label={t('chat.write_to', session.name)}
            input={input}
            send={({ text, files }, now) => post('/messages', { session: session.id, text, now, attachments: files })}
            stop={stop}
            steer={!!session.in_flight && needing(session, 'steer')}
            attach={needing(session, 'attachments')}
          />
        )}
      </div>
    </>
  )
}
