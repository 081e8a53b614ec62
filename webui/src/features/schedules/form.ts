import { get, patch, post, type Schema } from '@/api/client'
import { changes, choice } from '@/components/ui/fields'
import { openForm, type Field } from '@/components/ui/form'
import type { Option } from '@/components/ui/input'
import { toast } from '@/components/ui/toast'
import { navigate } from '@/lib/paths'
import { browserZone } from '@/lib/time'
import { t } from './words'

type Schedule = Schema['Schedule']
type Name = 'text' | 'kind' | 'zone' | 'at' | 'every' | 'first' | 'cron' | 'target' | 'directory' | 'missed' | 'tell'
type Values = Partial<Record<Name, string>>

/** Where a schedule can go, each valued session:NAME or agent:NAME. The controller is first. */
async function targets(): Promise<Option[]> {
  const [sessions, agents] = await Promise.all([get('/sessions', { limit: 0 }), get('/agents', {})])
  const listed = (sessions.items ?? []).filter(({ role }) => role !== 'consult').toSorted((a, b) => Number(b.role === 'controller') - Number(a.role === 'controller'))
  return [
    ...listed.map(({ name }) => ({ value: `session:${name}`, label: name })),
    ...(agents.items ?? []).map(({ id }) => ({ value: `agent:${id}`, label: t('schedules.own_session', id) })),
  ]
}

/** A moment as it would be typed in a zone. Without one it keeps its offset. */
function typedMoment({ at, zone }: Schema['ScheduleRule']): string | undefined {
  return at && zone ? new Date(at).toLocaleString('sv-SE', { timeZone: zone, dateStyle: 'short', timeStyle: 'short' }) : at
}

function fieldsOf(schedule: Schedule | undefined, options: Option[]): Field<Name>[] {
  const rule = schedule?.rule
  const field = (name: Exclude<Name, 'kind' | 'directory'>, value: string | undefined, rest: Partial<Field<Name>>): Field<Name> => ({ name, label: t(`schedules.field.${name}`), value, ...rest })
  const under = (kind: string): Pick<Field, 'when'> => ({ when: (values) => values.kind === kind })
  const kinds = [{ value: 'interval', label: t('schedules.interval') }, { value: 'cron', label: t('schedules.kind.cron') }, { value: 'once', label: t('schedules.kind.once') }]
  const target = schedule ? (schedule.agent ? `agent:${schedule.agent}` : `session:${schedule.session}`) : options[0]?.value
  return [
    field('text', schedule?.text, { multiline: true, hint: t('schedules.hint.text') }),
    { name: 'kind', label: t('schedules.field.rule'), value: rule?.kind ?? 'interval', options: kinds, half: true },
    field('zone', rule ? rule.zone : browserZone(), { half: true, hint: t('schedules.hint.zone') }),
    field('at', rule?.kind === 'once' ? typedMoment(rule) : '', { hint: t('schedules.hint.at'), ...under('once') }),
    field('every', rule?.every, { half: true, hint: t('schedules.hint.every'), ...under('interval') }),
    field('first', '', { half: true, hint: t('tasks.hint.optional'), ...under('interval') }),
    field('cron', rule?.cron, { hint: '0 9 * * 1-5', ...under('cron') }),
    choice('target', t('schedules.field.target'), target ?? '', options),
    { name: 'directory', label: t('chat.directory'), value: schedule?.agent && schedule.directory, hint: t('chat.directory_hint'), when: (values) => !!values.target?.startsWith('agent:') },
    field('missed', schedule?.missed, { half: !!schedule?.created.by_id, options: (['run_once', 'skip'] as const).map((value) => ({ value, label: t(`schedules.missed.${value}`) })) }),
    field('tell', schedule?.tell, { half: true, options: (['creator', 'person'] as const).map((value) => ({ value, label: t(`schedules.tell.${value}`) })), when: () => !!schedule?.created.by_id }),
  ]
}

function timingOf({ at, first, every, cron }: Values): Values {
  return { at: at || first, every, cron }
}

function targetOf({ target = '', directory }: Values): { session?: string; agent?: string; directory?: string } {
  const name = target.slice(target.indexOf(':') + 1)
  return target.startsWith('agent:') ? { agent: name, directory } : { session: name }
}

export async function addSchedule(): Promise<void> {
  openForm({
    title: t('schedules.new_title'),
    verb: t('tasks.verb.add'),
    fields: fieldsOf(undefined, await targets()),
    async submit(values) {
      const { id } = await post('/schedules', { text: values.text, zone: values.zone, missed: values.missed, ...timingOf(values), ...targetOf(values) })
      navigate(`/tasks/schedules/${id}`)
    },
  })
}

/** Sends only the parts that were changed, since a rule that is sent again starts afresh. */
export async function editSchedule(schedule: Schedule): Promise<void> {
  const fields = fieldsOf(schedule, await targets())
  openForm({
    title: t('tasks.edit.title', schedule.id),
    fields,
    async submit(values) {
      const changed = changes(fields, values)
      const touched = (...names: Name[]): boolean => names.some((name) => name in changed)
      const timing = touched('kind', 'at', 'every', 'first', 'cron') && timingOf(values)
      if (timing && !Object.values(timing).some((part) => part?.trim())) throw new Error(t('schedules.no_rule'))
      const { text, zone, missed, tell } = changed
      await patch('/schedules/{id}', { id: schedule.id, text, zone, missed, tell, ...timing, ...(touched('target', 'directory') && targetOf(values)) })
      toast(t('tasks.saved', schedule.id))
    },
  })
}
