import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { Link } from 'wouter'
import { post, type Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Drawer } from '@/components/ui/drawer'
import { openForm } from '@/components/ui/form'
import { looks, Status } from '@/components/ui/mark'
import { IdLink, Section } from '@/components/ui/page'
import { Loaded } from '@/components/ui/state'
import { offered, type Action } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { duration, moment } from '@/lib/time'
import { joined, nameOf } from '@/lib/words'
import { t } from './words'

type Job = Schema['Job']

export function live(job: Job): boolean {
  return ['pending', 'stuck', 'running'].includes(job.status)
}

export function jobPath(job: Job): string {
  return `/cluster/${encodeURIComponent(job.id)}`
}

export function jobActions(job: Job): Action[] {
  const { id, task } = job
  const link = (): void =>
    openForm({
      title: t('cluster.link_title', id), verb: t('cluster.link'), fields: [{ name: 'task', label: t('cluster.task'), hint: 'T-14', required: true }],
      submit: (values) => post('/jobs/{id}/link', { id, ...values }),
    })
  const cancel = (): void => openForm({ title: t('cluster.cancel_title', id), note: job.name, verb: t('cluster.cancel'), danger: true, submit: () => post('/jobs/{id}/cancel', { id }) })
  const verbs = offered(job.verbs, { link: { key: 'l', label: t('cluster.link'), run: link }, cancel: { key: 'x', label: t('cluster.cancel'), danger: true, run: cancel } })
  return task ? [{ key: 't', label: t('cluster.go_task'), run: () => navigate(`/tasks/${task}`) }, ...verbs] : verbs
}

function outcome(job: Job): string {
  const tally = Object.entries(job.tally ?? {}).map(([status, count]) => `${count} ${nameOf('job', status)}`)
  return joined(...tally, job.reason, job.exit_code !== undefined && t('cluster.exit', job.exit_code), !!job.signal && t('cluster.signal', job.signal))
}

function elapsed(job: Job): string {
  if (job.seconds === undefined) return ''
  return job.limit_seconds === undefined ? duration(job.seconds) : t('cluster.of', duration(job.seconds), duration(job.limit_seconds))
}

export function JobRow({ job, selected }: { job: Job; selected?: boolean }): ReactNode {
  return (
    <Link href={jobPath(job)} data-row={job.id} className={cn('flex flex-wrap items-center gap-x-3 px-3 py-2', selected ? 'bg-selected' : 'hover:bg-surface')}>
      <Status look={looks.job(job.status)} className="w-28">{nameOf('job', job.status)}</Status>
      <span className="font-medium tabular-nums">{job.id}</span>
      <span className="min-w-0 flex-1 basis-24 truncate">{job.name}</span>
      <span className="truncate text-xs text-muted-foreground tabular-nums">{joined(job.task, outcome(job), job.nodes, job.gpus && `GPU ${job.gpus}`, elapsed(job))}</span>
    </Link>
  )
}

export function JobDrawer({ id, listed }: { id: string; listed?: Job }): ReactNode {
  const query = useView('/jobs/{id}', { id }, { poll: 2000 })
  const job = query.data ?? listed
  const title = t('cluster.job_details', id)
  return (
    <Drawer label={title} onClose={() => navigate('/cluster')} className="lg:w-[34rem]" header={<h2 className="truncate font-semibold">{joined(title, job?.name)}</h2>}>
      <Loaded query={{ data: job, error: query.error, refetch: query.refetch }}>{(loaded) => <Details job={loaded} />}</Loaded>
    </Drawer>
  )
}

function Details({ job }: { job: Job }): ReactNode {
  const start = job.start_at && t(job.status === 'pending' ? 'cluster.expected' : 'cluster.started', moment(job.start_at))
  return (
    <div className="space-y-4">
      <dl className="grid grid-cols-[5rem_1fr] gap-y-1.5 wrap-anywhere [&>dt]:text-muted-foreground">
        <dt>{t('cluster.state')}</dt>
        <dd className="flex flex-wrap gap-x-2"><Status look={looks.job(job.status)}>{nameOf('job', job.status)}</Status><span className="text-muted-foreground">{joined(job.state, outcome(job))}</span></dd>
        <dt>{t('cluster.task')}</dt>
        <dd>{job.task ? <IdLink id={job.task} /> : t('word.none')}</dd>
        <dt>{t('cluster.where')}</dt>
        <dd>{joined(job.partition, job.nodes, job.gpus && `GPU ${job.gpus}`) || t('word.unknown')}</dd>
        <dt>{t('cluster.time')}</dt>
        <dd>{joined(elapsed(job), job.submitted_at && t('cluster.submitted', moment(job.submitted_at)), start) || t('word.unknown')}</dd>
      </dl>
      <div className="flex flex-wrap gap-2">{jobActions(job).map((action) => <ActionButton key={action.label} action={action} />)}</div>
      {job.parts && (
        <Section title={t('cluster.array')}>
          <div className="max-h-60 divide-y overflow-y-auto rounded-lg border">{job.parts.map((part) => <JobRow key={part.id} job={part} />)}</div>
        </Section>
      )}
      <JobLog id={job.id} />
    </div>
  )
}

/** The end of the log, which it follows unless the person has scrolled up. */
function JobLog({ id }: { id: string }): ReactNode {
  const { data, error } = useView('/jobs/{id}/log', { id, lines: 500 }, { poll: 2000 })
  const box = useRef<HTMLPreElement>(null)
  const following = useRef(true)
  useLayoutEffect(() => {
    if (box.current && following.current) box.current.scrollTop = box.current.scrollHeight
  }, [data?.text])
  const note = error?.message ?? (data ? !data.text && t('cluster.log_empty') : t('word.loading'))
  return (
    <Section title={t('cluster.log')} aside={data?.path}>
      {note && <p className="mb-2 wrap-anywhere text-muted-foreground">{note}</p>}
      {data?.text && (
        <pre ref={box} tabIndex={0} onScroll={({ currentTarget: log }) => (following.current = log.scrollHeight - log.scrollTop - log.clientHeight < 8)} className="max-h-[55dvh] overflow-y-auto rounded-lg border bg-surface p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
          {data.text}
        </pre>
      )}
    </Section>
  )
}
