import type { Schema } from '@/api/client'
import type { Action } from '@/lib/actions'
import { t } from './words'

/** Spread into an action: marks it unsupported, with the reason, if the server says so of the session's host. */
export function needing(session: Schema['Session'], name: string): Pick<Action, 'unsupported'> {
  const lacking = session.abilities?.find((ability) => ability.name === name && !ability.supported)
  return lacking ? { unsupported: t('host.unsupported', lacking.why ?? '') } : {}
}
