import { post, type Schema } from '@/api/client'
import { openForm, type Field } from '@/components/ui/form'
import type { Option } from '@/components/ui/input'
import { leave } from '@/components/ui/split'
import { toast } from '@/components/ui/toast'
import { roleOptions, showSession } from '@/features/chat/start'
import { navigate } from '@/lib/paths'
import { joined, nameOf } from '@/lib/words'
import { t } from './words'

type Definition = Schema['Definition']
type Bridge = Schema['Bridge']

export const base = '/chat/definitions'
export const kinds = ['agent', 'crew', 'skill'] as const

function hostOptions(bridges: Bridge[], blank: string): Option[] {
  const names = new Set(bridges.flatMap(({ hosts }) => hosts ?? []).filter(({ available }) => available).map(({ name }) => name))
  return [{ value: '', label: blank }, ...[...names].map((name) => ({ value: name, label: name }))]
}

function placeFields(bridges: Bridge[]): Field<'scope' | 'bridge'>[] {
  const online = bridges.filter(({ status }) => status === 'online').map(({ id }) => ({ value: id, label: id }))
  return [
    { name: 'scope', label: t('definitions.field.scope'), half: true, options: (['project', 'user'] as const).map((value) => ({ value, label: t(`definitions.scope.${value}`) })) },
    { name: 'bridge', label: t('noun.bridge'), options: online, when: () => online.length > 1 },
  ]
}

function show({ id }: Definition): void {
  navigate(`${base}/${id}`)
}

export function askNew(bridges: Bridge[]): void {
  openForm<'kind' | 'scope' | 'bridge' | 'name' | 'description' | 'host' | 'role'>({
    title: t('definitions.new_title'),
    verb: t('tasks.verb.add'),
    fields: [
      { name: 'name', label: t('chat.name') },
      { name: 'kind', label: t('definitions.field.kind'), half: true, options: kinds.map((value) => ({ value, label: t(`definitions.kind.${value}`) })) },
      ...placeFields(bridges),
      { name: 'description', label: t('definitions.field.description') },
      { name: 'host', label: t('definitions.field.host'), half: true, options: hostOptions(bridges, t('tasks.any')), when: ({ kind }) => kind !== 'skill' },
      { name: 'role', label: t('chat.role'), half: true, options: [{ value: '', label: t('chat.role_auto') }, ...roleOptions()], when: ({ kind }) => kind === 'agent' },
    ],
    submit: (values) => post('/definitions', values).then(show),
  })
}

export function askCopy({ id, kind, name }: Definition, bridges: Bridge[]): void {
  openForm<'name' | 'scope' | 'bridge'>({
    id: `copy ${id}`,
    title: t('definitions.copy_title', name),
    verb: t('definitions.copy'),
    fields: [{ name: 'name', label: t('chat.name'), half: true }, ...placeFields(bridges)],
    submit: (values) => post('/definitions', { ...values, kind, from: id }).then(show),
  })
}

export function askDelete({ id, name, folder = '', revision }: Definition): void {
  openForm({
    title: t('definitions.delete_title', name),
    note: t('definitions.delete_note', folder),
    verb: t('definitions.delete'),
    danger: true,
    async submit() {
      await post('/definitions/{id}/delete', { id, revision })
      toast(t('definitions.deleted', name))
      leave(base)
    },
  })
}

export function askStart({ name: agent, bridge }: Definition, bridges: Bridge[]): void {
  openForm({
    title: t('definitions.start_title', agent),
    verb: t('chat.start'),
    fields: [
      { name: 'name', label: t('chat.name'), hint: agent },
      { name: 'host', label: t('definitions.field.host'), half: true, options: hostOptions(bridges.filter(({ id }) => id === bridge), t('definitions.as_defined')) },
      { name: 'role', label: t('chat.role'), half: true, options: [{ value: '', label: t('definitions.as_defined') }, ...roleOptions()] },
      { name: 'directory', label: t('chat.directory'), hint: t('chat.directory_hint') },
    ],
    submit: (values) => post('/sessions', { ...values, agent, bridge }).then(showSession),
  })
}

export function askUp({ name, bridge }: Definition, bridges: Bridge[]): void {
  const title = t('definitions.up_title', name)
  openForm({
    title,
    note: t('definitions.up_note'),
    verb: t('definitions.up'),
    fields: [
      { name: 'host', label: t('definitions.field.host'), options: hostOptions(bridges.filter(({ id }) => id === bridge), t('definitions.as_defined')) },
      { name: 'directory', label: t('chat.directory'), hint: t('chat.directory_hint') },
    ],
    async submit(values) {
      const { members } = await post('/crews/{id}/up', { id: name, bridge, ...values })
      openForm({ title, note: members?.map(({ session, status }) => joined(session.name, nameOf('role', session.role), t(`definitions.seat.${status}`))).join('\n') })
    },
  })
}
