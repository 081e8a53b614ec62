import { Paperclip } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import { saveAttachment, type Schema } from '@/api/client'
import { useLiveReply } from '@/api/stream'
import { ActionButton } from '@/components/ui/action-button'
import { Button } from '@/components/ui/button'
import { looks, Status } from '@/components/ui/mark'
import { Markdown } from '@/components/ui/markdown'
import { ActionMenu } from '@/components/ui/menu'
import { runAction } from '@/lib/actions'
import { duration, moment, useNow } from '@/lib/time'
import { actorName, nameOf } from '@/lib/words'
import { copy } from '@/lib/clipboard'
import { inFlight } from './history'
import { cancelAction, resolveAction, turnActions } from './message-actions'
import { Phrase } from './phrase'
import { Steps } from './steps'
import { t } from './words'

type Message = Schema['Message']

interface TurnProps {
  message: Message
  name: string
  session?: Schema['Session']
  unfolded: boolean
}

/** One message, how far it has come, and its reply. */
export const Turn = memo(function Turn({ message, name, session, unfolded }: TurnProps): ReactNode {
  const running = inFlight(message)
  const live = useLiveReply(running ? message.id : undefined)
  const reply = live && live.text.length > message.reply.length ? live.text : message.reply
  const steps = live?.steps && live.steps.length >= (message.steps?.length ?? 0) ? live.steps : (message.steps ?? [])
  const actions = [reply !== '' && { label: t('talk.copy_reply'), run: () => copy(reply) }, ...(session ? turnActions(session, message) : [])]
  return (
    <article aria-label={message.id} className="group min-w-0">
      <div className={message.wake_up ? 'border-l-2 border-dotted border-faint pr-1 pl-3 text-muted-foreground' : 'rounded-lg bg-muted pt-0.5 pr-1 pb-2 pl-3'}>
        <div className="flex min-h-7 items-center gap-2 text-xs text-muted-foreground">
          <span className={message.wake_up ? 'shrink-0' : 'truncate text-sm font-semibold text-foreground'}>{message.wake_up ? t('chat.wake_up') : actorName(message.from)}</span>
          <time className="shrink-0">{moment(message.created_at)}</time>
          <span className="min-w-0 flex-1 truncate">{message.mirrored && t('host.mirrored')}</span>
          {message.status === 'answered' && <Status look={looks.message(message.status)}>{t('message.answered')}</Status>}
          <span className="shrink-0 tabular-nums last:pr-2">{message.id}</span>
          <ActionMenu actions={actions} label={t('web.actions', message.id)} />
        </div>
        {message.wake_up ? <WakeUp text={message.text} unfolded={unfolded} /> : <p className="pr-2 leading-relaxed wrap-anywhere whitespace-pre-wrap">{message.text}</p>}
        {message.attachments?.map((file, index) => (
          <Button key={index} size="sm" className="mt-2 mr-1.5 max-w-full" onClick={() => void runAction({ run: () => saveAttachment(file) })}>
            <Paperclip />
            <span className="truncate">{file.name}</span>
          </Button>
        ))}
      </div>
      {(reply !== '' || steps.length > 0) && (
        <div className="mt-3 space-y-1.5 px-3">
          <div className="flex items-baseline gap-2">
            <span className="truncate font-semibold">{name}</span>
            {message.settled_at && <time className="shrink-0 text-xs text-muted-foreground">{moment(message.settled_at)}</time>}
          </div>
          <Steps steps={steps} running={running} unfolded={unfolded} />
          <Markdown>{reply}</Markdown>
        </div>
      )}
      <Standing message={message} replying={reply !== ''} />
    </article>
  )
})

/** Folded, it is its first notices, one a line, without the instructions around them. */
function WakeUp({ text, unfolded }: { text: string; unfolded: boolean }): ReactNode {
  const [opened, setOpened] = useState(false)
  if (opened || unfolded) return <p className="text-xs leading-5 wrap-anywhere whitespace-pre-wrap">{text}</p>
  const lines = text.split('\n')
  const notices = lines.filter((line) => /^(N-|- )/.test(line))
  const listed = notices.length > 0 ? notices : lines
  return (
    <button type="button" title={t('talk.whole')} className="block w-full text-left text-xs leading-5 hover:text-foreground" onClick={() => setOpened(true)}>
      {listed.slice(0, 4).map((line, index) => (
        <span key={index} className="block truncate">{line}</span>
      ))}
      {listed.length > 4 && t('overview.more', listed.length - 4)}
    </button>
  )
}

function Standing({ message, replying }: { message: Message; replying: boolean }): ReactNode {
  const why = explain(message, replying)
  if (!why && message.status === 'answered') return null
  return (
    <div className="mt-2 flex flex-wrap items-center gap-x-2 gap-y-1 px-3 text-xs">
      {message.status !== 'answered' && <Status look={looks.message(message.status)}>{nameOf('message', message.status)}</Status>}
      <span className="min-w-0 wrap-anywhere text-muted-foreground">{why}</span>
      <ActionButton action={cancelAction([message])} variant="ghost" size="sm" />
      <ActionButton action={resolveAction([message])} size="sm" />
    </div>
  )
}

/** Delivery is never shown as a sign of life: only text that has come is. */
function explain(message: Message, replying: boolean): ReactNode {
  if (message.wait === 'bridge_offline') return <Phrase>{t('chat.bridge_offline')}</Phrase>
  if (message.wait && message.wait !== 'retry') return <Phrase>{nameOf('wait', message.wait)}</Phrase>
  if (message.into && (message.status === 'delivered' || message.status === 'answered')) return t('host.steered', message.into)
  if (message.status === 'delivered' && message.delivered_at) return <Elapsed since={message.delivered_at} phrase={replying ? 'chat.replying' : 'chat.no_reply_for'} />
  return message.why || (message.status === 'answered' && !replying && t('chat.no_text'))
}

function Elapsed({ since, phrase }: { since: string; phrase: 'chat.replying' | 'chat.no_reply_for' }): ReactNode {
  return t(phrase, duration((useNow(1000) - Date.parse(since)) / 1000))
}
