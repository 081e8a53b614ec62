import { Plus, Workflow } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useParams } from 'wouter'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { looks } from '@/components/ui/mark'
import { Split, SplitList, SplitRow, Summary } from '@/components/ui/split'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { joined, nameOf } from '@/lib/words'
import { Detail } from './detail'
import { addPipeline } from './forms'
import { t } from './words'

const pageSize = 50

export default function Pipelines(): ReactNode {
  const { id } = useParams<{ id?: string }>()
  const [limit, setLimit] = useState(pageSize)
  const query = useView('/pipelines', { all: true, limit }, { keepPrevious: true })
  const shown = useView('/pipelines/{id}', { id: id ?? '' }, { enabled: !!id })
  const pipelines = query.data?.items ?? []
  const selected = shown.data?.id ?? id
  const [add] = useActions([{ key: 'n', label: t('pipelines.new'), writes: true, run: addPipeline }])
  const list = (
    <SplitList
      title={t('section.pipelines')} count={query.data?.total ?? 0} onMore={query.data?.next ? () => setLimit(limit + pageSize) : undefined}
      controls={<ActionButton action={add} variant="ghost" size="icon"><Plus /></ActionButton>}
    >
      {pipelines.map((pipeline) => (
        <SplitRow key={pipeline.id} href={`/chat/pipelines/${pipeline.id}`} selected={pipeline.id === selected}>
          <Summary
            look={looks.run(pipeline.status)} title={pipeline.title} at={pipeline.started.at} state={nameOf('pipeline_status', pipeline.status)}
            detail={joined(pipeline.id, nameOf('pipeline_mode', pipeline.mode))}
          />
        </SplitRow>
      ))}
    </SplitList>
  )
  return (
    <Loaded query={query}>
      {() =>
        pipelines.length === 0 && !id ? (
          <Empty icon={<Workflow />} title={t('pipelines.empty')} text={t('pipelines.explain')}><ActionButton action={add} variant="primary" /></Empty>
        ) : (
          <Split base="/chat/pipelines" label={t('section.pipelines')} ids={pipelines.map((pipeline) => pipeline.id)} selected={selected} list={list}>
            {id && <Loaded query={shown}>{(pipeline) => <Detail key={pipeline.id} pipeline={pipeline} />}</Loaded>}
          </Split>
        )
      }
    </Loaded>
  )
}
