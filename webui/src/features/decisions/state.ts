import type { Schema } from '@/api/client'
import { looks, type Look } from '@/components/ui/mark'
import { nameOf } from '@/lib/words'
import { t } from './words'

/** Where a card stands, and its mark. */
export function stateOf({ status, with_person: withPerson, relay }: Schema['Decision']): [Look, string] {
  if (status === 'open' && !withPerson) return [looks.task('todo'), t('decisions.on_its_way')]
  const words = relay ? t('relay.waits') : status === 'open' ? t('decisions.needs_answer') : status === 'submitted' ? t('decisions.not_accepted') : nameOf('decision', status)
  return [looks.decision(status), words]
}
