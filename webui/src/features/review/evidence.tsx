import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Attachment } from '@/components/ui/attachment'
import { Passage, stampOf, Text } from '@/components/ui/facts'
import { Markdown } from '@/components/ui/markdown'
import { Section } from '@/components/ui/page'
import { JobRow } from '@/features/cluster/jobs'
import { Checks } from './checks'
import { t } from './words'

/** What was asked for, what the executor says of it, and what wb saw, in that order. */
export function Evidence({ review, report }: { review: Schema['Review']; report: Schema['Report'] }): ReactNode {
  const verdict = review.intent ?? review.acceptance
  return (
    <>
      {verdict && (
        <Section title={t(review.intent ? 'tasks.section.intent' : 'tasks.section.acceptance')} aside={stampOf(verdict)}>
          <Text>{verdict.evidence}</Text>
        </Section>
      )}
      <Section title={t('tasks.field.criteria')}>
        <Text className={review.criteria ? undefined : 'text-muted-foreground'}>{review.criteria || t('review.no_criteria')}</Text>
      </Section>
      <Section title={t('tasks.section.report')} aside={stampOf(report)}>
        <Markdown>{report.summary}</Markdown>
      </Section>
      <Checks check={review.check} runs={review.checks ?? []} />
      {!!review.linked_jobs?.length && (
        <Section title={t('cluster.task_jobs')} aside={review.linked_jobs.length}>
          <div className="divide-y overflow-hidden rounded-lg border">{review.linked_jobs.map((job) => <JobRow key={job.id} job={{ ...job, task: undefined }} />)}</div>
        </Section>
      )}
      {!!report.attachments?.length && (
        <Section title={t('review.attachments')} aside={report.attachments.length}>
          <div className="space-y-2">{report.attachments.map((file, index) => <Attachment key={`${index} ${file.id}`} file={file} />)}</div>
        </Section>
      )}
      <Passage title={t('tasks.field.body')} text={review.body} />
    </>
  )
}
