import type { Schema } from '@/api/client'
import type { Action } from '@/lib/actions'
import { t } from '@/lib/words'

/** What keeps a verb from being used, if anything does. */
export type Standing = Pick<Action, 'unsupported' | 'held'>

/** How the server has a verb for a session: false if it neither offers nor explains it. */
export function standingOf({ verbs, withheld }: Schema['Session'], verb: string): Standing | false {
  const refusal = withheld?.find((one) => one.verb === verb)
  if (!refusal) return !!verbs?.includes(verb) && {}
  return refusal.code === 'unsupported' ? { unsupported: t('host.unsupported', refusal.why) } : { held: refusal.why }
}

export function withVerb(session: Schema['Session'], verb: string, action: Action): Action | false {
  const standing = standingOf(session, verb)
  return standing && { ...action, writes: true, ...standing }
}
