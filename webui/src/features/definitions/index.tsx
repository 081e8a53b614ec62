import { Blocks, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useParams } from 'wouter'
import type { Schema } from '@/api/client'
import { useStatus, useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { looks } from '@/components/ui/mark'
import { Split, SplitList, SplitRow, Summary } from '@/components/ui/split'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { joined } from '@/lib/words'
import { Detail } from './detail'
import { askNew, base, kinds } from './forms'
import { problemsOf, problemWords, t } from './words'

export default function Definitions(): ReactNode {
  const { id } = useParams<{ id?: string }>()
  const bridges = useStatus()?.bridges ?? []
  const query = useView('/definitions', {})
  const shown = useView('/definitions/{id}', { id: id ?? '' }, { enabled: !!id })
  const groups = kinds.map((kind) => ({ kind, items: query.data?.items?.filter((definition) => definition.kind === kind) ?? [] })).filter(({ items }) => items.length > 0)
  const ids = groups.flatMap(({ items }) => items.map((definition) => definition.id))
  const selected = shown.data?.id ?? id
  const [add] = useActions([{ key: 'n', label: t('definitions.new'), writes: true, run: () => askNew(bridges) }])
  const list = (
    <SplitList title={t('section.definitions')} count={ids.length} controls={<ActionButton action={add} variant="ghost" size="icon"><Plus /></ActionButton>}>
      {groups.map(({ kind, items }) => (
        <li key={kind} className="pb-2">
          <h3 className="px-2 py-1.5 text-xs font-medium text-muted-foreground">{t(`definitions.group.${kind}`)}</h3>
          <ul className="space-y-px">{items.map((definition) => <Row key={definition.id} definition={definition} selected={definition.id === selected} />)}</ul>
        </li>
      ))}
    </SplitList>
  )
  return (
    <Loaded query={query}>
      {() =>
        ids.length === 0 && !id ? (
          <Empty icon={<Blocks />} title={t('definitions.empty')} text={t('definitions.explain')} />
        ) : (
          <Split base={base} label={t('section.definitions')} ids={ids} selected={selected} list={list}>
            {id && <Loaded query={shown}>{(definition) => <Detail key={definition.id} definition={definition} bridges={bridges} reload={shown.refetch} />}</Loaded>}
          </Split>
        )
      }
    </Loaded>
  )
}

function Row({ definition, selected }: { definition: Schema['Definition']; selected: boolean }): ReactNode {
  const { id, name, status, scope, description } = definition
  const [problem] = problemsOf(definition)
  return (
    <SplitRow href={`${base}/${id}`} selected={selected}>
      <Summary
        look={looks.definition(status)} title={name} state={status === 'ok' ? undefined : t(`definitions.status.${status}`)}
        detail={problem ? problemWords(problem) : joined(t(`definitions.scope.${scope}`), description)}
      />
    </SplitRow>
  )
}
