import type { ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { Facts } from '@/components/ui/facts'
import { openForm } from '@/components/ui/form'
import { IdLink } from '@/components/ui/page'
import { DocumentLink } from '@/features/specs/document'
import { SpecText } from '@/features/specs/text'
import { useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { joined } from '@/lib/words'
import { t } from './words'

/** The text of a spec or a plan, and the answers to it. A card stands for one text, since a change withdraws it. */
export function Signoff({ card, signoff }: { card: Schema['DecisionDetail']; signoff: Schema['Signoff'] }): ReactNode {
  const { id, revision } = card
  const title = joined(id, card.title)
  const approve = (): void =>
    openForm({ id: `approve ${id}`, title, note: t('specs.approve_note', signoff.spec), verb: t('specs.approve'), submit: () => post('/decisions/{id}/answer', { id, revision, verdict: 'approve' }) })
  const refuse = (): void =>
    openForm({
      id: `refuse ${id}`, title, verb: t('card.refuse'), danger: true,
      fields: [{ name: 'why', label: t('chat.why'), hint: t('card.refuse_hint'), multiline: true }],
      submit: ({ why }) => post('/decisions/{id}/answer', { id, revision, verdict: 'refuse', text: why }),
    })
  const verdicts = useActions(card.verbs?.includes('answer') ? [{ key: 'y', label: t('specs.approve'), writes: true, run: approve }, { key: 'd', label: t('card.refuse'), writes: true, run: refuse }] : [])
  useActions([{ key: 's', label: t('specs.its_spec'), run: () => navigate(`/tasks/specs/${signoff.spec}`) }])
  return (
    <>
      <Facts facts={[[t('specs.text'), <IdLink id={signoff.spec} />], [t('specs.field.document'), signoff.document && <DocumentLink document={signoff.document} />]]} />
      <SpecText text={card.context ?? ''} digest={signoff.digest} />
      <div className="flex gap-2 empty:hidden max-md:*:h-11 max-md:*:flex-auto">
        {verdicts.map((verdict, index) => <ActionButton key={verdict.key} action={verdict} variant={index === 0 ? 'primary' : 'outline'} />)}
      </div>
    </>
  )
}
