import { MessagesSquare } from 'lucide-react'
import type { ReactNode, RefObject } from 'react'
import { post, type Schema } from '@/api/client'
import { stampOf } from '@/components/ui/facts'
import { looks } from '@/components/ui/mark'
import { Empty } from '@/components/ui/state'
import { Composer } from '@/features/chat/composer'
import { hasContent, useDraft } from '@/features/chat/drafts'
import { inFlight, useHistory } from '@/features/chat/history'
import { Line } from '@/components/ui/line'
import { stopAction } from '@/features/chat/queue-actions'
import { Transcript } from '@/features/chat/transcript'
import { useActions } from '@/lib/actions'
import { joined, nameOf } from '@/lib/words'
import { t } from './words'

export function ConsultState({ consult }: { consult: Schema['Consult'] }): ReactNode {
  const look = consult.status === 'unavailable' || consult.status === 'archive_failed' ? looks.warning : looks.fact(consult.status === 'archived')
  return <Line look={look}>{joined(nameOf('consult', consult.status), consult.archive && stampOf(consult.archive), consult.why)}</Line>
}

interface ConsultProps {
  card: Schema['DecisionDetail']
  consult: Schema['Consult']
  input: RefObject<HTMLTextAreaElement | null>
}

/** The conversation about a choice, which the first question starts. */
export function Consult({ card, consult, input }: ConsultProps): ReactNode {
  const history = useHistory(consult.session_id)
  const canAsk = card.verbs?.includes('consult')
  const draft = useDraft(card.id)
  const stop = !!consult.session_id && !!history.query.data?.some((message) => inFlight(message) && message.verbs?.includes('cancel')) && stopAction(consult.session_id)
  useActions([stop])
  return (
    <>
      {(consult.why || (consult.status !== 'open' && consult.status !== 'none')) && (
        <div className="shrink-0 border-b bg-surface px-4 py-1">
          <ConsultState consult={consult} />
        </div>
      )}
      {consult.session_id ? (
        <Transcript history={history} name={t('role.consult')} />
      ) : (
        <Empty icon={<MessagesSquare />} title={t('decisions.no_consult')} text={canAsk && t('decisions.consult_explain')} />
      )}
      {(canAsk || hasContent(draft)) && (
        <div className="shrink-0 px-3 pb-3">
          <Composer owner={card.id} label={t('decisions.ask_hint')} input={input} stop={stop} send={({ text }) => post('/decisions/{id}/consult', { id: card.id, text })} />
        </div>
      )}
    </>
  )
}
