import { post, type Schema } from '@/api/client'
import { openForm, type Field } from '@/components/ui/form'
import { t } from './words'

type Card = Schema['DecisionDetail']

function textFields(card: Card): ('title' | 'context' | 'operation' | 'impact' | 'rollback')[] {
  return card.kind === 'approval' ? ['title', 'context', 'operation', 'impact', 'rollback'] : ['title', 'context']
}

/** A choice's options, and a blank one by which to add another. */
function slots(card: Card): Schema['Option'][] {
  return card.kind === 'choice' ? [...(card.options ?? []), { label: '' }] : []
}

function fieldsOf(card: Card): Field[] {
  const numbers = slots(card).map((_, index) => ({ value: String(index + 1), label: `${t('card.option')} ${index + 1}` }))
  const recommended: Field = { name: 'recommended', label: t('card.recommended'), value: String(card.recommended ?? 0), half: true, options: [{ value: '0', label: t('word.none') }, ...numbers] }
  return [
    ...textFields(card).map((name) => ({ name, label: t(`card.${name}`), value: card[name], multiline: name !== 'title' })),
    ...(card.questions ?? []).map(({ prompt }, index) => ({ name: `question${index}`, label: `${t('card.question')} ${index + 1}`, value: prompt, multiline: true })),
    ...slots(card).flatMap(({ label, consequence }, index) => [
      { name: `label${index}`, label: `${t('card.option')} ${index + 1}`, value: label, hint: t('decisions.option_hint'), half: true },
      { name: `consequence${index}`, label: t('card.consequence'), value: consequence, multiline: true, half: true },
    ]),
    ...(numbers.length > 0 ? [recommended] : []),
    { name: 'editorial', label: t('decisions.nature'), half: numbers.length > 0, options: [{ value: '', label: t('decisions.substantive') }, { value: 'yes', label: t('decisions.editorial') }] },
    { name: 'why', label: t('chat.why') },
  ]
}

/** Sends only the fields that were edited, so that it undoes nobody else's revision. */
export function askRevise(card: Card): void {
  const fields = fieldsOf(card)
  function submit(values: Record<string, string>): Promise<unknown> {
    const edited = (names: RegExp): boolean => fields.some(({ name, value = '' }) => names.test(name) && values[name] !== value)
    const texts = Object.fromEntries(textFields(card).flatMap((name) => (values[name] === (card[name] ?? '') ? [] : [[name, values[name]]])))
    const kept = slots(card).flatMap((_, index) => (values[`label${index}`]?.trim() ? [index] : []))
    return post('/decisions/{id}/revise', {
      id: card.id,
      editorial: !!values.editorial,
      why: values.why,
      ...texts,
      ...(edited(/^question/) && { questions: card.questions?.map((question, index) => ({ ...question, prompt: values[`question${index}`] ?? '' })) }),
      ...(edited(/^(label|consequence|recommended)/) && {
        options: kept.map((index) => ({ label: values[`label${index}`] ?? '', consequence: values[`consequence${index}`] })),
        recommended: kept.indexOf(Number(values.recommended) - 1) + 1,
      }),
    })
  }
  openForm({ title: t('decisions.revise_title', card.id), verb: t('verb.revise'), fields, submit })
}
