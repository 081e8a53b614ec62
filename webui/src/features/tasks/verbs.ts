import { toast } from '@/components/ui/toast'
import type { Action } from '@/lib/actions'
import { nameOf } from '@/lib/words'
import type { Choices } from './forms/choices'
import { openVerb, type OfferedTask, type Verb } from './forms/verb'
import { t } from './words'

const keys: Record<Verb, string | undefined> = {
  review: 'w', accept: 'a', reject: 'r', verify: 'y', override: 'O', start: 'S', claim: 's', report: 'd', unblock: undefined, block: undefined, unclaim: 'u', reopen: 'o', cancel: 'x',
}

export const allVerbs = Object.keys(keys) as Verb[]

/** A verb as an action on the task that find gives. One that is not offered is quiet, and says so when its key is pressed. */
export function verbAction(verb: Verb, offered: string[] | null | undefined, find: () => OfferedTask | Promise<OfferedTask>, choices: Choices): Action {
  const label = t(verb === 'review' ? 'review.open' : `tasks.${verb}`)
  const open = (task: OfferedTask): unknown => (task.verbs?.includes(verb) ? openVerb(verb, task, choices) : toast(t('tasks.not_now', label, task.id, nameOf('task', task.status))))
  function run(): unknown {
    const found = find()
    return found instanceof Promise ? found.then(open) : open(found)
  }
  return { key: keys[verb], label, run, writes: verb !== 'review', quiet: !offered?.includes(verb), danger: verb === 'cancel' || verb === 'override' }
}
