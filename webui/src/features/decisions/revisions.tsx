import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { stampOf } from '@/components/ui/facts'
import { eventLook } from '@/components/ui/mark'
import { Section } from '@/components/ui/page'
import { Line } from '@/components/ui/line'
import { joined, nameOf, sentence } from '@/lib/words'
import { Changes } from './changes'
import { t } from './words'

/** Every revision, newest first: what it changed, and what happened to the card while it stood. */
export function Revisions({ card }: { card: Schema['DecisionDetail'] }): ReactNode {
  return (
    <div role="region" aria-label={t('decisions.history')} tabIndex={0} className="min-h-0 flex-1 space-y-4 overflow-y-auto p-4">
      {card.revisions?.toReversed().map((revision) => (
        <Section key={revision.number} title={t('decisions.revision_title', revision.number)} aside={joined(stampOf(revision), revision.editorial && t('decisions.editorial'))}>
          <div className="space-y-1.5">
            {revision.why && <p className="wrap-anywhere whitespace-pre-wrap">{revision.why}</p>}
            <Changes changes={revision.changes} />
            {card.history?.toReversed().map(
              (record, index) =>
                record.revision === revision.number && record.kind !== 'revised' && (
                  <Line key={index} look={eventLook(`decision.${record.kind}`)}>
                    {sentence(nameOf('decision', record.kind))} <span className="ml-1 text-xs text-muted-foreground">{stampOf(record)}</span>
                    <p className="whitespace-pre-wrap text-muted-foreground">{record.text}</p>
                  </Line>
                ),
            )}
          </div>
        </Section>
      ))}
    </div>
  )
}
