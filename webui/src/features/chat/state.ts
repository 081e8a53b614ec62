import type { Schema } from '@/api/client'
import { looks, type Look } from '@/components/ui/mark'
import { nameOf } from '@/lib/words'
import { t } from './words'

/** The one word for a session, and its mark. */
export function stateOf({ status, problem, paused, activity }: Schema['Session']): [Look, string] {
  if (status === 'archived') return [looks.message('cancelled'), t('session.archived')]
  if (problem && activity !== 'working') return [looks.warning, nameOf('problem', problem)]
  if (paused && activity !== 'working' && activity !== 'needs_you') return [looks.paused, t('chat.paused')]
  return [looks.activity(activity), activity === 'unknown' ? t('chat.activity_unknown') : nameOf('activity', activity)]
}

/** The four facts in their order, each worded as it holds or does not. */
export function factsOf({ facts }: Schema['Session']): (Schema['Fact'] & { words: string })[] {
  return [
    { ...facts.registered, words: t(facts.registered.holds ? 'fact.registered' : 'chat.not_registered') },
    { ...facts.bridge_online, words: t(facts.bridge_online.holds ? 'fact.bridge_online' : 'chat.not_online') },
    { ...facts.model_replied, words: t(facts.model_replied.holds ? 'fact.model_replied' : 'chat.not_replied') },
    { ...facts.verified, words: t(facts.verified.holds ? 'fact.verified' : 'chat.not_verified') },
  ]
}
