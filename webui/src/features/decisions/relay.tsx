import type { ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { Callout } from '@/components/ui/callout'
import { Facts, stampOf } from '@/components/ui/facts'
import { toast } from '@/components/ui/toast'
import { useActions, type Action } from '@/lib/actions'
import { joined, t } from '@/lib/words'

type Relay = Schema['Relay']

/** Naming the notice confirms the relay on screen, and not one that has replaced it. */
export function confirmAction({ notice = '', says }: Relay): Action {
  return { key: 'C', label: t('relay.confirm'), writes: true, run: () => post('/relays/{id}/confirm', { id: notice }).then(() => toast(t('relay.confirmed', says))) }
}

/** What the person said, and what the liaison took it for. */
export function RelayWords({ relay }: { relay: Relay }): ReactNode {
  return <Facts facts={[[t('relay.quote'), relay.quote], [t('relay.says'), relay.says]]} />
}

/** A relayed answer, which can be confirmed only while this shows its words. */
export function Relayed({ relay }: { relay: Relay }): ReactNode {
  const [confirm] = useActions([confirmAction(relay)], 'panel')
  return (
    <Callout title={t('relay.title')} aside={joined(stampOf(relay), relay.message)}>
      <RelayWords relay={relay} />
      <ActionButton action={confirm} variant="primary" />
    </Callout>
  )
}
