import { CalendarClock, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useParams } from 'wouter'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { looks } from '@/components/ui/mark'
import { Split, SplitList, SplitRow, Summary } from '@/components/ui/split'
import { Empty, Loaded } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { joined, nameOf } from '@/lib/words'
import { Detail } from './detail'
import { addSchedule } from './form'
import { ruleOf, t } from './words'

export default function Schedules(): ReactNode {
  const { id } = useParams<{ id?: string }>()
  const query = useView('/schedules', { limit: 0 })
  const shown = useView('/schedules/{id}', { id: id ?? '' }, { enabled: !!id })
  const schedules = query.data?.items ?? []
  const selected = shown.data?.id ?? id
  const [add] = useActions([{ key: 'n', label: t('schedules.new'), writes: true, run: addSchedule }])
  const list = (
    <SplitList title={t('section.schedules')} count={schedules.length} controls={<ActionButton action={add} variant="ghost" size="icon"><Plus /></ActionButton>}>
      {schedules.map((schedule) => <Row key={schedule.id} schedule={schedule} selected={schedule.id === selected} />)}
    </SplitList>
  )
  return (
    <Loaded query={query}>
      {() =>
        schedules.length === 0 && !id ? (
          <Empty icon={<CalendarClock />} title={t('schedules.empty')} text={t('schedules.explain')}><ActionButton action={add} variant="primary" /></Empty>
        ) : (
          <Split base="/tasks/schedules" label={t('section.schedules')} ids={schedules.map((schedule) => schedule.id)} selected={selected} list={list}>
            {id && <Loaded query={shown}>{(schedule) => <Detail key={schedule.id} schedule={schedule} />}</Loaded>}
          </Split>
        )
      }
    </Loaded>
  )
}

function Row({ schedule: { id, status, text, rule, last, next_at: next }, selected }: { schedule: Schema['Schedule']; selected: boolean }): ReactNode {
  // While a schedule goes on, how its last run went says more than that it is active.
  const ran = status === 'active' ? last : undefined
  const state = ran ? t('schedules.last', nameOf('schedules.outcome', ran.status)) : nameOf('schedules.status', status)
  return (
    <SplitRow href={`/tasks/schedules/${id}`} selected={selected}>
      <Summary look={ran ? looks.run(ran.status) : looks.schedule(status)} title={text} at={next} state={state} detail={joined(id, ruleOf(rule))} />
    </SplitRow>
  )
}
