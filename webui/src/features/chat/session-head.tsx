import { FolderOpen, Info } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { looks, Mark, Status, type Look } from '@/components/ui/mark'
import { ActionMenu } from '@/components/ui/menu'
import { IdLink, Toolbar } from '@/components/ui/page'
import type { Actions } from '@/lib/actions'
import { moment, time, useNow } from '@/lib/time'
import { actorName, joined, nameOf, sentence } from '@/lib/words'
import { resolveAction } from './message-actions'
import { Phrase } from './phrase'
import { restartAction } from './queue-actions'
import { filesAction, inspectAction, noticesAction, pauseAction } from './session-actions'
import { Back } from '@/components/ui/split'
import { factsOf, stateOf } from './state'
import { usageWords } from './usage'
import { withVerb } from './verbs'
import { t } from './words'

interface HeadProps {
  session: Schema['Session']
  target: Schema['Target'] | undefined
  /** Its messages whose outcome is unknown. */
  unknown: Schema['Message'][]
  actions: Actions
}

/** Who the session is, its four facts with their times, and what is wrong with it or waits for it. */
export function SessionHead({ session, target, unknown, actions }: HeadProps): ReactNode {
  const [look, state] = stateOf(session)
  const usage = usageWords(session.usage)
  const now = useNow()
  const restart = withVerb(session, 'restart', restartAction(session.id))
  const stuck = session.wait === 'queue_paused' || session.wait === 'not_open'
  return (
    <>
      <Toolbar className="flex-nowrap pr-2">
        <Back href="/chat" label={t('talk.back')} />
        <h2 className="truncate font-semibold">{session.name}</h2>
        <Status look={look} className="text-xs">{state}</Status>
        <span title={session.directory} className="w-0 flex-1 truncate text-xs text-muted-foreground">
          {joined(nameOf('role', session.role), session.agent && t('talk.defined_as', session.agent), [session.host, session.model, session.effort].filter(Boolean).join(' '), nameOf('mode', session.mode), session.directory)}
        </span>
        {session.tasks?.slice(0, 3).map((task) => <IdLink key={task} id={task} className="text-xs max-md:hidden" />)}
        <span className="shrink-0 text-xs text-muted-foreground tabular-nums max-md:hidden">{session.id}</span>
        <ActionButton action={filesAction(session)} variant="ghost" size="icon" className="max-md:hidden">
          <FolderOpen />
        </ActionButton>
        <ActionButton action={inspectAction(session)} variant="ghost" size="icon" className="max-md:hidden">
          <Info />
        </ActionButton>
        <ActionMenu actions={actions} label={t('web.actions', session.name)} />
      </Toolbar>
      <div className="flex shrink-0 flex-wrap justify-between gap-x-6 gap-y-1 border-b px-4 py-1.5 text-xs text-muted-foreground">
        <ul aria-label={t('talk.facts')} className="flex flex-wrap gap-x-4 gap-y-1 max-md:grid max-md:w-full max-md:grid-cols-2">
          {factsOf(session).map(({ holds, at, words }) => (
            <li key={words} className="flex items-center gap-1.5">
              <Mark look={looks.fact(holds)} />
              <span className={holds ? 'text-foreground' : undefined}>{words}</span>
              {at && <time title={moment(at)}>{time(at)}</time>}
            </li>
          ))}
        </ul>
        {session.mode !== 'registered' && <p className="max-md:hidden">{joined(t('host.tokens_are', usage.tokens), t('host.context_is', usage.context), t('host.cost_is', usage.cost))}</p>}
      </div>
      <div className="shrink-0 border-b bg-surface px-4 py-1 text-xs empty:hidden">
        {session.problem && <Note look={looks.warning} text={joined(nameOf('problem', session.problem), session.problem_detail)} />}
        {session.operation && <Note look={looks.activity('working')} text={t('host.operation', nameOf('ability', session.operation))} />}
        {session.resets_at ? (
          <Note look={looks.warning} text={t('host.held_until', moment(session.resets_at))} action={restart} />
        ) : (
          session.wait && <Note look={session.activity === 'needs_you' ? looks.warning : looks.message('queued')} text={joined(nameOf('wait', session.wait), session.why)} action={stuck && restart} />
        )}
        {session.paused && <Note look={looks.paused} text={t('wait.paused')} action={pauseAction(session)} />}
        {session.notices > 0 && <Note look={looks.activity('idle')} text={t.count('chat.notices', session.notices)} action={noticesAction(session)} />}
        {session.wake_at && Date.parse(session.wake_at) > now && <Note look={looks.warning} text={t('chat.wake_at', moment(session.wake_at))} />}
        {target && target.to !== session.name && <Note look={looks.fact(false)} text={t('chat.target_is', actorName(target.to))} />}
        {unknown.length > 0 && <Note look={looks.message('unknown')} text={t.count('chat.unknown_count', unknown.length)} action={resolveAction(unknown)} />}
      </div>
    </>
  )
}

function Note({ look, text, action }: { look: Look; text: string; action?: Actions[number] }): ReactNode {
  return (
    <div className="flex min-h-7 items-center gap-1.5">
      <Mark look={look} />
      <span title={text} className="mr-1 line-clamp-3 min-w-0 wrap-anywhere"><Phrase>{sentence(text)}</Phrase></span>
      <ActionButton action={action} size="sm" />
    </div>
  )
}
