import { post, type Schema } from '@/api/client'
import { openForm } from '@/components/ui/form'
import { toast } from '@/components/ui/toast'
import { offered, type Action } from '@/lib/actions'
import { joined } from '@/lib/words'
import { askRevise } from './revise'
import { stateOf } from './state'
import { t } from './words'

type Card = Schema['DecisionDetail']

const keys = { accept: 'A', return: 'r', implemented: 'I', forward: 'f', withdraw: 'x' }

function reasoned({ id, title }: Card, verb: keyof typeof keys): Action {
  const label = t(`verb.${verb}`)
  const run = (): void =>
    openForm({
      id: `${verb} ${id}`,
      title: joined(id, title),
      note: t(`verb.${verb}.note`),
      verb: label,
      danger: verb === 'withdraw',
      fields: [{ name: 'why', label: t('chat.why'), multiline: true }],
      submit: ({ why }) => post(`/decisions/{id}/${verb}`, { id, why }).then((after) => toast(`${id} ${stateOf(after)[1]}`)),
    })
  return { key: keys[verb], label, danger: verb === 'withdraw', run }
}

/** What the server says can be done to a card, besides answering and consulting. The usual next steps are in main. */
export function verbsOf(card: Card): Record<'main' | 'others', Action[]> {
  const archive = (): Promise<void> => post('/decisions/{id}/archive', { id: card.id }).then(() => toast(t('decisions.archive_asked')))
  return {
    main: offered(card.verbs, { accept: reasoned(card, 'accept'), implemented: reasoned(card, 'implemented'), return: reasoned(card, 'return'), forward: reasoned(card, 'forward') }),
    others: offered(card.verbs, {
      revise: { key: 'e', label: t('verb.revise'), run: () => askRevise(card) },
      archive: { key: 'X', label: t('verb.archive'), run: archive },
      withdraw: reasoned(card, 'withdraw'),
    }),
  }
}
