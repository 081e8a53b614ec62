import { FileText, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useParams } from 'wouter'
import { post, type Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { openForm } from '@/components/ui/form'
import { Split, SplitList, SplitRow, Summary } from '@/components/ui/split'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { joined, nameOf } from '@/lib/words'
import { Detail } from './detail'
import { labelOf, stateOf, t } from './words'

type Spec = Schema['Spec']

const pageSize = 100

function addSpec(specs: Spec[]): void {
  const bases = specs.filter(({ kind }) => kind === 'spec').map((spec) => ({ value: spec.id, label: labelOf(spec) }))
  openForm({
    title: t('specs.new_title'),
    verb: t('tasks.verb.add'),
    fields: [
      { name: 'name', label: t('chat.name'), hint: t('specs.hint.name') },
      { name: 'text', label: t('specs.text'), hint: t('specs.hint.markdown'), multiline: true },
      { name: 'for', label: t('specs.hint.for'), options: [{ value: '', label: t('word.none') }, ...bases], when: () => bases.length > 0 },
    ],
    submit: (values) => post('/specs', values).then(({ id }) => navigate(`/tasks/specs/${id}`)),
  })
}

export default function Specs(): ReactNode {
  const { id } = useParams<{ id?: string }>()
  const [limit, setLimit] = useState(pageSize)
  const query = useView('/specs', { limit }, { keepPrevious: true })
  const shown = useView('/specs/{id}', { id: id ?? '' }, { enabled: !!id })
  const specs = query.data?.items ?? []
  const selected = shown.data?.id ?? id
  const [add] = useActions([{ key: 'n', label: t('specs.new'), writes: true, run: () => addSpec(specs) }])
  const list = (
    <SplitList
      title={t('section.specs')} count={query.data?.total ?? 0} onMore={query.data?.next ? () => setLimit(limit + pageSize) : undefined}
      controls={<ActionButton action={add} variant="ghost" size="icon"><Plus /></ActionButton>}
    >
      {specs.map((spec) => <Row key={spec.id} spec={spec} selected={spec.id === selected} />)}
    </SplitList>
  )
  return (
    <Loaded query={query}>
      {() =>
        specs.length === 0 && !id ? (
          <Empty icon={<FileText />} title={t('specs.empty')} text={t('specs.explain')}><ActionButton action={add} variant="primary" /></Empty>
        ) : (
          <Split base="/tasks/specs" label={t('section.specs')} ids={specs.map((spec) => spec.id)} selected={selected} list={list}>
            {id && <Loaded query={shown}>{(spec) => <Detail key={spec.id} spec={spec} reload={shown.refetch} />}</Loaded>}
          </Split>
        )
      }
    </Loaded>
  )
}

function Row({ spec, selected }: { spec: Spec; selected: boolean }): ReactNode {
  const [look, state] = stateOf(spec)
  return (
    <SplitRow href={`/tasks/specs/${spec.id}`} selected={selected}>
      <Summary look={look} title={spec.title} at={spec.edited.at} state={state} detail={joined(spec.id, nameOf('specs.kind', spec.kind), labelOf(spec))} />
    </SplitRow>
  )
}
