import type { ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { Callout } from '@/components/ui/callout'
import { Code, Facts, stampOf, Text } from '@/components/ui/facts'
import { looks, Status } from '@/components/ui/mark'
import { IdLink, Section } from '@/components/ui/page'
import { ItemBar, SplitPage } from '@/components/ui/split'
import { offered, useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { moment } from '@/lib/time'
import { joined, nameOf, sentence } from '@/lib/words'
import { askCancel, askInject, askRerun } from './forms'
import { PipelineStep } from './step'
import { progressOf, t } from './words'

export function Detail({ pipeline }: { pipeline: Schema['Pipeline'] }): ReactNode {
  const { id, status, mode, conversation: talk } = pipeline
  const steps = pipeline.steps ?? []
  const main = offered(pipeline.verbs, {
    pause: { key: 'p', label: t('pipeline_action.pause'), run: () => post('/pipelines/{id}/pause', { id }) },
    resume: { key: 'p', label: t('pipeline_action.resume'), run: () => post('/pipelines/{id}/resume', { id }) },
    inject: { key: 'i', label: t('pipeline_action.inject'), run: () => askInject(pipeline) },
    rerun: { key: 'r', label: t('pipeline_action.rerun'), run: () => askRerun(pipeline) },
    cancel: { key: 'x', label: t('pipeline_action.cancel'), danger: true, run: () => askCancel(pipeline) },
  })
  const latest = steps.findLast(({ session_id }) => session_id)?.session_id
  useActions([...main, latest && { key: 'c', label: t('pipelines.chat'), run: () => navigate(`/chat/${latest}`) }], 'panel')
  const state = nameOf('pipeline_status', status)
  return (
    <>
      <ItemBar base="/chat/pipelines" back={t('pipelines.back')} name={id} main={main} others={[]}>
        <Status look={looks.run(status)} className="text-xs">{state}</Status>
      </ItemBar>
      <SplitPage label={id}>
        <h2 className="text-lg leading-snug font-semibold wrap-anywhere">{pipeline.title}</h2>
        {pipeline.why && <Callout title={sentence(state)} look={looks.run(status)}><Text>{pipeline.why}</Text></Callout>}
        <Facts
          facts={[
            [t('pipelines.field.mode'), <>{nameOf('pipeline_mode', mode)}<span className="text-muted-foreground">{nameOf('pipeline_mode_hint', mode)}</span></>],
            [t('pipelines.field.topic'), talk?.topic !== pipeline.title && talk?.topic],
            [t('pipelines.field.speakers'), joined(...(talk?.participants ?? []).map(({ name }) => name))],
            [t('chat.directory'), pipeline.directory ? <Code>{pipeline.directory}</Code> : pipeline.scratch && t('pipelines.scratch')],
            [t('pipelines.field.rerun_of'), pipeline.rerun_of && <IdLink id={pipeline.rerun_of} />],
            [t('pipelines.field.started'), stampOf(pipeline.started)],
            [t('pipelines.field.ended'), pipeline.ended_at && joined(moment(pipeline.ended_at), talk?.stop_reason && nameOf('pipeline_stop', talk.stop_reason.toLowerCase()))],
          ]}
        />
        <Section title={t(talk ? 'pipelines.turns' : 'pipelines.steps')} aside={progressOf(pipeline)}>
          <ol className="space-y-2">{steps.map((step) => <PipelineStep key={step.number} pipeline={pipeline} step={step} />)}</ol>
        </Section>
      </SplitPage>
    </>
  )
}
