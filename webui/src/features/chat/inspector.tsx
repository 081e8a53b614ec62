import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { Dialog } from '@/components/ui/dialog'
import { Facts } from '@/components/ui/facts'
import { Line } from '@/components/ui/line'
import { looks } from '@/components/ui/mark'
import { Section } from '@/components/ui/page'
import { amount } from '@/lib/amounts'
import { joined, nameOf, sentence } from '@/lib/words'
import { Steps } from './steps'
import { usageWords } from './usage'
import { standingOf } from './verbs'
import { t } from './words'

/** What wb knows of a session at once, and what its host says when that comes. */
export function Inspector({ session, onClose }: { session: Schema['Session']; onClose: () => void }): ReactNode {
  const standing = standingOf(session, 'inspect')
  const barred = standing ? standing.unsupported : t(session.status === 'archived' ? 'session.archived' : 'shell.read_only')
  const { data, error } = useQuery({ queryKey: ['inspect', session.id], queryFn: () => post('/sessions/{id}/inspect', { id: session.id }), enabled: !barred, gcTime: 0, meta: { live: false } })
  const usage = data?.usage ?? session.usage
  const { tokens, context, cost } = usageWords(usage)
  const facts: [string, string | undefined][] = [
    [t('host.model'), joined(session.model || t('host.default'), session.effort)],
    [t('chat.directory'), session.directory],
    [t('chat.host'), joined(session.host, session.machine, session.native_id)],
    [t('host.tokens'), tokens],
    [t('host.context'), joined(context, !!usage.context_size && `${amount(usage.context_used)} / ${amount(usage.context_size)}`)],
    [t('host.cost'), cost],
  ]
  const supported = session.abilities?.filter((ability) => ability.supported) ?? []
  const lacking = session.abilities?.filter((ability) => !ability.supported) ?? []
  const names = (abilities: Schema['Ability'][]): string => abilities.map(({ name }) => nameOf('ability', name)).join(', ')
  return (
    <Dialog title={joined(t('host.inspect'), session.name)} onClose={onClose}>
      <div tabIndex={0} className="outline-none"><Facts facts={facts} /></div>
      {data ? (
        <Inside inside={data} />
      ) : (
        <Section title={t('host.inside')}>
          <p className="wrap-anywhere text-muted-foreground">{sentence(barred ?? error?.message ?? t('word.loading'))}</p>
        </Section>
      )}
      <Section title={t('host.abilities')}>
        {supported.length > 0 && <Line look={looks.fact(true)}>{names(supported)}</Line>}
        {[...new Set(lacking.map(({ why }) => why ?? ''))].map((reason) => (
          <Line key={reason} look={looks.fact(false)}>
            {names(lacking.filter((ability) => ability.why === reason))}
            <span className="block text-muted-foreground">{t('host.unsupported', reason)}</span>
          </Line>
        ))}
      </Section>
    </Dialog>
  )
}

function Inside({ inside: { todos, subagents, queue } }: { inside: Schema['Inspection'] }): ReactNode {
  // A part that the host does not reveal is null, which is not the same as empty.
  const aside = (items: unknown[] | null): string => (!items ? t('word.unknown') : items.length === 0 ? t('word.none') : '')
  const statuses = { pending: 'todo', in_progress: 'doing', completed: 'accepted' }
  return (
    <div>
      <Section title={t('host.todos')} aside={aside(todos)}>
        {todos?.map((todo, index) => <Line key={index} look={looks.task(statuses[todo.status])}>{todo.text}</Line>)}
      </Section>
      <Section title={t('host.subagents')} aside={aside(subagents)}>
        <Steps steps={subagents ?? []} running unfolded />
      </Section>
      <Section title={t('host.queue')} aside={aside(queue)}>
        {queue?.map((text, index) => <Line key={index} look={looks.message('queued')}>{text}</Line>)}
      </Section>
    </div>
  )
}
