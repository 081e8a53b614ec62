import { useState, type ReactNode } from 'react'
import { Link } from 'wouter'
import { post, type Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Callout } from '@/components/ui/callout'
import { Code, Facts, stampOf, Step, Text } from '@/components/ui/facts'
import { openForm } from '@/components/ui/form'
import { looks, Mark, Status } from '@/components/ui/mark'
import { Markdown } from '@/components/ui/markdown'
import { Section } from '@/components/ui/page'
import { ItemBar, leave, SplitPage } from '@/components/ui/split'
import { Loaded } from '@/components/ui/state'
import { toast } from '@/components/ui/toast'
import { offered, useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { browserZone, moment } from '@/lib/time'
import { actorName, joined, nameOf, sentence } from '@/lib/words'
import { editSchedule } from './form'
import { ruleOf, t } from './words'

const base = '/tasks/schedules'
const pageSize = 20

export function Detail({ schedule }: { schedule: Schema['ScheduleDetail'] }): ReactNode {
  const { id, status } = schedule
  const remove = (): void =>
    openForm({ title: t('schedules.remove_title', id), note: t('schedules.remove_note'), verb: t('schedules.remove'), danger: true, submit: () => post('/schedules/{id}/remove', { id }).then(() => leave(base)) })
  const main = offered(schedule.verbs, {
    run: { key: 'r', label: t('schedules.run'), run: () => post('/schedules/{id}/run', { id }).then(() => toast(t('schedules.ran', id))) },
    pause: { key: 'p', label: t('chat.pause'), run: () => post('/schedules/{id}/pause', { id }) },
    resume: { key: 'p', label: t('chat.resume'), run: () => post('/schedules/{id}/resume', { id }) },
    edit: { key: 'e', label: t('tasks.edit'), run: () => editSchedule(schedule) },
  })
  const others = [
    { key: 'c', label: t('schedules.chat'), run: () => navigate(`/chat/${schedule.session_id}`) },
    ...offered(schedule.verbs, { remove: { key: 'x', label: t('schedules.remove'), danger: true, run: remove } }),
  ]
  useActions([...main, ...others], 'panel')
  return (
    <>
      <ItemBar base={base} back={t('schedules.back')} name={id} main={main} others={others}>
        <Status look={looks.schedule(status)} className="text-xs">{nameOf('schedules.status', status)}</Status>
      </ItemBar>
      <SplitPage label={id}>
        {schedule.why && <Callout title={schedule.why} />}
        <Text className="rounded-lg bg-muted px-3 py-2 leading-relaxed">{schedule.text}</Text>
        <Facts
          facts={[
            [t('schedules.field.rule'), ruleOf(schedule.rule)],
            [t('schedules.field.upcoming'), !!schedule.upcoming?.length && <Upcoming times={schedule.upcoming} zone={schedule.rule.zone} />],
            [t('schedules.field.target'), <><Link href={`/chat/${schedule.session_id}`} className="text-primary hover:underline">{schedule.session}</Link><span className="text-muted-foreground">{schedule.agent && t('schedules.own_session', schedule.agent)}</span></>],
            [t('chat.directory'), schedule.directory && <Code>{schedule.directory}</Code>],
            [t('schedules.field.missed'), t(`schedules.missed.${schedule.missed}`)],
            [t('schedules.field.tell'), schedule.tell === 'person' ? t('word.you') : actorName(schedule.created.by)],
            [t('schedules.field.created'), stampOf(schedule.created)],
          ]}
        />
        <Runs id={id} />
      </SplitPage>
    </>
  )
}

function Upcoming({ times, zone }: { times: string[]; zone: string | undefined }): ReactNode {
  const own = browserZone()
  return (
    <>
      {times.map((at, index) => <time key={at} className={index > 0 ? 'mr-3 text-muted-foreground' : 'mr-3'}>{moment(at)}</time>)}
      {zone !== own && <span className="text-muted-foreground">({own})</span>}
    </>
  )
}

function Runs({ id }: { id: string }): ReactNode {
  const [limit, setLimit] = useState(pageSize)
  const query = useView('/schedules/{id}/logs', { id, limit }, { keepPrevious: true })
  return (
    <Section title={t('schedules.log')} aside={query.data?.total || ''}>
      <Loaded query={query}>
        {({ items, next }) => (
          <>
            {!items?.length && <Text className="text-muted-foreground">{t('schedules.no_run')}</Text>}
            <ol>{items?.map((run) => <Run key={run.id} run={run} />)}</ol>
            <ActionButton action={next && { label: t('web.earlier'), run: () => setLimit(limit + pageSize) }} size="sm" className="mt-3" />
          </>
        )}
      </Loaded>
    </Section>
  )
}

function Run({ run }: { run: Schema['ScheduleRun'] }): ReactNode {
  const aside = joined(run.asked_by && t('schedules.asked_by', actorName(run.asked_by)), moment(run.due_at), run.count > 1 && t('schedules.times', run.count, moment(run.last_due_at)))
  return (
    <Step mark={<Mark look={looks.run(run.status)} />} title={<span className="font-medium">{sentence(nameOf('schedules.outcome', run.status))}</span>} aside={aside}>
      <Text className="text-muted-foreground">{run.why}</Text>
      {run.reply && <Markdown className="mt-1">{run.reply}</Markdown>}
    </Step>
  )
}
