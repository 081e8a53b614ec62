import { Server } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useParams } from 'wouter'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Section } from '@/components/ui/page'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { useSelection } from '@/lib/selection'
import { useNow } from '@/lib/time'
import { joined } from '@/lib/words'
import { jobActions, JobDrawer, jobPath, JobRow, live } from './jobs'
import { Machine } from './machine'
import { NodeRow, Pool } from './nodes'
import { Card, Disk, Gauge, sourceLine, SourceNote, why, written } from './reading'
import { t } from './words'

// How many ended jobs, and how many nodes, are listed until all are asked for.
const few = 8

export default function Cluster(): ReactNode {
  return <Loaded query={useView('/cluster', {}, { poll: 2000 })}>{(cluster) => <Sample cluster={cluster} />}</Loaded>
}

function Sample({ cluster }: { cluster: Schema['Cluster'] }): ReactNode {
  useNow() // Ages go on growing when the server has stopped answering.
  const { id } = useParams<{ id?: string }>()
  const [all, setAll] = useState(false)
  const every = cluster.jobs ?? []
  const jobs = all ? every : every.slice(0, every.filter(live).length + few)
  const nodes = (all ? cluster.nodes : cluster.nodes?.slice(0, few)) ?? []
  const [selected] = useSelection(id ? [] : jobs.map((job) => job.id))
  const job = every.flatMap((one) => [one, ...(one.parts ?? [])]).find((one) => one.id === (id ?? selected))
  const more = (hidden: number): ReactNode => (all || hidden > 0) && <ActionButton variant="ghost" size="sm" action={{ ...fold, label: all ? fold.label : t('cluster.more', hidden) }} />
  const fold = { key: 'a', label: t(all ? 'cluster.fewer' : 'cluster.all'), run: () => setAll(!all) }
  useActions([job && !id && { key: 'enter', label: t('cluster.open'), run: () => navigate(jobPath(job)) }, ...(job ? jobActions(job) : []), cluster.jobs && fold])

  if (!cluster.machines?.length) return <Empty icon={<Server />} title={t('cluster.none')} />
  return (
    <div className="flex min-h-0 flex-1">
      <div tabIndex={0} className="min-w-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-6xl space-y-6 p-4 md:p-6">
          <Section title={t('cluster.jobs')} aside={cluster.jobs && sourceLine(cluster.jobs_source)} controls={more(every.length - jobs.length)}>
            <Card>
              <SourceNote source={cluster.jobs_source} advice={t('cluster.slurm_off')} />
              {cluster.jobs && !every.some(live) && <p className="px-3 py-2.5 text-muted-foreground">{t('cluster.no_jobs')}</p>}
              {jobs.map((one) => <JobRow key={one.id} job={one} selected={one === job} />)}
            </Card>
          </Section>
          {!!cluster.gpus?.length && (
            <Section title={t('cluster.free_gpus')}>
              <Grid>{cluster.gpus.map((pool) => <Pool key={pool.type} pool={pool} />)}</Grid>
            </Section>
          )}
          {cluster.nodes_source.status !== 'not_configured' && (
            <Section title={t('cluster.nodes')} aside={sourceLine(cluster.nodes_source)} controls={more((cluster.nodes?.length ?? 0) - nodes.length)}>
              <Card>
                <SourceNote source={cluster.nodes_source} />
                {nodes.map((node) => <NodeRow key={node.name} node={node} />)}
              </Card>
            </Section>
          )}
          {cluster.machines.map((machine, i) => <Machine key={i} machine={machine} local={i === 0} />)}
          {!!cluster.mounts?.length && (
            <Section title={t('cluster.mounts')}>
              <Grid>{cluster.mounts.map((disk) => <Disk key={disk.mount} disk={disk} />)}</Grid>
            </Section>
          )}
          {cluster.collectors?.map(({ name, source, values }) => (
            <Section key={name} title={name} aside={sourceLine(source)}>
              <Card>
                <SourceNote source={source} />
                {values?.map((reading) => <Gauge key={reading.name} label={reading.name}>{joined(written(reading, (value) => `${value} ${reading.unit ?? ''}`), why(reading))}</Gauge>)}
              </Card>
            </Section>
          ))}
        </div>
      </div>
      {id && <JobDrawer key={id} id={id} listed={job} />}
    </div>
  )
}

function Grid({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid rounded-lg border py-1 md:grid-cols-[repeat(auto-fit,minmax(17rem,1fr))]">{children}</div>
}
