import { useRef, useState, type ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { useActions, type Action } from '@/lib/actions'
import { Asked } from './asked'
import { Composer } from './composer'
import { hasContent, useDraft } from './drafts'
import { useHistory } from './history'
import { cancelAction, resolveAction, turnActions } from './message-actions'
import { stopAction } from './queue-actions'
import { sessionActions } from './session-actions'
import { SessionHead } from './session-head'
import { Transcript } from './transcript'
import { standingOf, withVerb } from './verbs'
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
  const turns = history.query.data?.filter(({ verbs }) => verbs?.includes('rewind')).reverse() ?? []
  const canSend = !!session.verbs?.includes('send')
  const draft = useDraft(session.id)

  const stop = withVerb(session, 'stop', stopAction(session.id))
  const menu = sessionActions(session, target, sessions)
  useActions([
    canSend && { key: 'enter', label: t('chat.write'), writes: true, run: () => input.current?.focus() },
    stop,
    resolveAction(stuck),
    cancelAction(stuck),
    ...menu,
    ...(turns[0] ? turnActions(session, turns[0], turns) : []),
    { key: 'w', label: t('chat.unfold'), run: () => setUnfolded(!unfolded) },
    ...listActions,
  ])

  return (
    <>
      <SessionHead session={session} target={target} unknown={stuck.filter(({ status }) => status === 'unknown')} actions={menu} />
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
            steer={standingOf(session, 'steer')}
            attach={standingOf(session, 'send_files')}
          />
        )}
      </div>
    </>
  )
}
