import { useState, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { looks, Mark } from '@/components/ui/mark'
import { duration, useNow } from '@/lib/time'
import { joined } from '@/lib/words'
import { t } from './words'

const foldedSteps = 4

/** The tools and subagents of a turn: the last few, until they are unfolded. */
export function Steps({ steps, running, unfolded }: { steps: Schema['Step'][]; running: boolean; unfolded: boolean }): ReactNode {
  const [opened, setOpened] = useState(false)
  if (steps.length === 0) return null
  const hidden = opened || unfolded || steps.length <= foldedSteps + 1 ? 0 : steps.length - foldedSteps
  return (
    <ul className="space-y-1 rounded-md border px-2.5 py-1.5 text-xs text-muted-foreground">
      {hidden > 0 && (
        <li>
          <button type="button" className="hover:text-foreground" onClick={() => setOpened(true)}>{t('host.earlier_steps', hidden)}</button>
        </li>
      )}
      {steps.slice(hidden).map((step, index) => (
        <Step key={hidden + index} step={step} running={running} />
      ))}
    </ul>
  )
}

/** A step with no end has a known time only while its turn is running. */
function Step({ step, running }: { step: Schema['Step']; running: boolean }): ReactNode {
  const start = Date.parse(step.started_at)
  const look = step.failed ? looks.failure : step.ended_at ? looks.message('answered') : looks.activity(running ? 'working' : 'unknown')
  const took = step.ended_at ? start > 0 && duration((Date.parse(step.ended_at) - start) / 1000) : !running && t('host.no_end')
  return (
    <li className="flex items-center gap-2">
      <Mark look={look} />
      <span title={step.title} className="min-w-0 flex-1 truncate font-mono">{step.subagent ? t('host.subagent', step.title) : step.title}</span>
      <span className="shrink-0 tabular-nums">
        {joined(step.failed && t('message.failed'), took)}
        {running && !step.ended_at && !step.failed && start > 0 && <Running start={start} />}
      </span>
    </li>
  )
}

function Running({ start }: { start: number }): ReactNode {
  return duration((useNow(1000) - start) / 1000)
}
