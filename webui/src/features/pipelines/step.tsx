import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { useLiveReply } from '@/api/stream'
import { Text } from '@/components/ui/facts'
import { looks, Status } from '@/components/ui/mark'
import { Markdown } from '@/components/ui/markdown'
import { ActionMenu } from '@/components/ui/menu'
import { offered } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { duration, time } from '@/lib/time'
import { actorName, joined, nameOf } from '@/lib/words'
import { askRerun } from './forms'
import { stepName, t } from './words'

type Step = Schema['PipelineStep']

function timing({ started_at: from, ended_at: to }: Step): string | undefined {
  return from && (to ? duration((Date.parse(to) - Date.parse(from)) / 1000) : t('pipelines.since', time(from)))
}

/** One step, with its reply as it comes. */
export function PipelineStep({ pipeline, step }: { pipeline: Schema['Pipeline']; step: Step }): ReactNode {
  const live = useLiveReply(step.status === 'running' ? step.message : undefined)?.text ?? ''
  const result = live.length > (step.result?.length ?? 0) ? live : step.result
  const name = stepName(pipeline, step.number)
  const actions = [
    step.session_id && { label: t('pipelines.step_chat'), run: () => navigate(`/chat/${step.session_id}`) },
    ...offered(pipeline.verbs, { rerun: { label: t('pipelines.rerun_here'), run: () => askRerun(pipeline, step.number) } }),
  ]
  return (
    <li aria-label={name} className="overflow-hidden rounded-lg border">
      <div className="flex h-9 items-center gap-2 bg-surface pr-1 pl-3 whitespace-nowrap">
        <span className="text-xs text-muted-foreground tabular-nums">{step.number}</span>
        <span className="truncate font-semibold">{actorName(step.agent)}</span>
        {step.injected ? <span className="text-xs text-muted-foreground">{t('pipelines.injected')}</span> : <Status look={looks.run(step.status)} className="text-xs">{nameOf('step_status', step.status)}</Status>}
        <span className="min-w-0 flex-1 truncate text-right text-xs text-muted-foreground last:pr-2">{joined(step.output_as && `{{${step.output_as}}}`, step.reused ? t('pipelines.reused') : !step.injected && timing(step))}</span>
        <ActionMenu actions={actions} label={t('web.actions', name)} />
      </div>
      <div className="space-y-2 border-t px-3 py-2 empty:hidden">
        <Text className={step.injected ? undefined : 'border-l-2 pl-2.5 text-muted-foreground'}>{step.prompt}</Text>
        {result && <Markdown>{result}</Markdown>}
        <Text className={step.status === 'failed' ? 'text-xs text-bad' : 'text-xs text-muted-foreground'}>{step.why}</Text>
      </div>
    </li>
  )
}
