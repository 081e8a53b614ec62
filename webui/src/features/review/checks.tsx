import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Output, Text } from '@/components/ui/facts'
import { looks, Status } from '@/components/ui/mark'
import { Section } from '@/components/ui/page'
import { shortCommit } from '@/lib/commit'
import { time } from '@/lib/time'
import { joined, nameOf } from '@/lib/words'
import { t } from './words'

type Run = Schema['CheckRun']

/** What wb ran itself, newest first. Only the newest is unfolded. */
export function Checks({ check, runs }: { check: string | undefined; runs: Run[] }): ReactNode {
  return (
    <Section title={t('review.checks')}>
      {runs.length === 0 ? (
        <Text className="text-muted-foreground">{check ? t('review.not_run', check) : t('review.no_check')}</Text>
      ) : (
        <ol className="divide-y overflow-hidden rounded-lg border">
          {runs.map((run, index) => <li key={run.id}><Check run={run} open={index === 0} /></li>)}
        </ol>
      )}
    </Section>
  )
}

function Check({ run, open }: { run: Run; open: boolean }): ReactNode {
  const measures = joined(run.exit_code !== undefined && t('cluster.exit', run.exit_code), run.seconds !== undefined && t('review.seconds', run.seconds))
  const commits = joined(
    t('review.attempt', run.attempt), run.repo,
    run.tip && t('review.merged_with', shortCommit(run.commit), run.branch ?? '', shortCommit(run.tip)),
    run.merge && t('review.merge_is', shortCommit(run.merge)),
  )
  return (
    <details open={open}>
      <summary className="flex h-9 items-center gap-2 px-3 whitespace-nowrap hover:bg-surface">
        <Status look={looks.check(run.status)} className="font-medium">{nameOf('check', run.status)}</Status>
        <span className="min-w-0 flex-1 truncate">{joined(run.integrating && t('review.integration'), run.check && t('review.check', run.check))}</span>
        <span className="text-xs text-muted-foreground tabular-nums">{joined(measures, time(run.at))}</span>
      </summary>
      <div className="space-y-2 px-3 pb-3">
        <Text className="text-xs text-muted-foreground">{commits}</Text>
        <Text className="text-bad">{run.conflicts?.length ? t('review.conflicts', run.conflicts.join(', ')) : undefined}</Text>
        <Text>{run.why}</Text>
        {run.output && <Output label={t('review.output')}>{run.output}</Output>}
      </div>
    </details>
  )
}
