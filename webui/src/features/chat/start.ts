import { get, post, type Schema } from '@/api/client'
import { openForm } from '@/components/ui/form'
import type { Option } from '@/components/ui/input'
import { navigate } from '@/lib/paths'
import { time } from '@/lib/time'
import { joined, nameOf } from '@/lib/words'
import { awaitHost } from './await-host'
import { t } from './words'

/** The hosts on which a session can start, each valued host@bridge. With none, why says what to do. */
export function hostsOf(bridges: Schema['Bridge'][]): { hosts: Option[]; why?: string } {
  const online = bridges.filter((bridge) => bridge.status === 'online')
  const hosts = online.flatMap((bridge) =>
    (bridge.hosts ?? []).filter((host) => host.available).map(({ name }) => ({ value: `${name}@${bridge.id}`, label: bridges.length > 1 ? `${name} (${bridge.id})` : name })),
  )
  return hosts.length > 0 ? { hosts } : { hosts, why: t(online.length > 0 ? 'chat.no_host' : 'chat.no_bridge') }
}

function placeOf(value: string): { host: string; bridge: string } {
  const at = value.indexOf('@')
  return { host: value.slice(0, at), bridge: value.slice(at + 1) }
}

export function roleOptions(): Option[] {
  return ['controller', 'deputy', 'executor', 'liaison'].map((value) => ({ value, label: nameOf('role', value) }))
}

export function unusedName(sessions: Schema['Session'][]): string {
  let n = sessions.length + 1
  while (sessions.some(({ name }) => name === `agent-${n}`)) n++
  return `agent-${n}`
}

export function showSession({ id }: { id: string }): void {
  navigate(`/chat/${id}`)
}

export async function askNew(hosts: Option[], suggested: string): Promise<void> {
  const defined = (await get('/agents', {})).items?.filter((agent) => agent.defined) ?? []
  const agents = defined.map(({ id, host }) => ({ value: `@${id}`, label: t('talk.defined', id, host) }))
  openForm({
    title: t('chat.new_title'),
    verb: t('chat.start'),
    fields: [
      { name: 'name', label: t('chat.name'), hint: suggested },
      { name: 'host', label: t('chat.host'), options: [...hosts, ...agents], half: true },
      { name: 'role', label: t('chat.role'), options: [{ value: '', label: t('chat.role_auto') }, ...roleOptions()], half: true },
      { name: 'directory', label: t('chat.directory'), hint: t('chat.directory_hint') },
    ],
    submit({ name, host, role, directory }) {
      const source = host.startsWith('@') ? { agent: host.slice(1), host: '' } : placeOf(host)
      return post('/sessions', { name: name.trim() || suggested, role, directory: directory.trim(), ...source }).then(showSession)
    },
  })
}

export function askDiscover(hosts: Option[], suggested: string): void {
  if (hosts.length === 1 && hosts[0]) return discover(hosts[0].value, suggested)
  openForm({ title: t('host.discover_title'), verb: t('host.look'), fields: [{ name: 'host', label: t('chat.host'), options: hosts }], submit: ({ host }) => discover(host, suggested) })
}

function discover(value: string, suggested: string): void {
  const place = placeOf(value)
  const title = t('host.discover_title')
  awaitHost(title, post('/hosts/discover', place), ({ items }) => {
    const found = (items ?? []).filter(({ session }) => !session)
    if (found.length === 0) return openForm({ title, note: t('host.none_found', place.host) })
    const label = (one: Schema['Discovered']): string => joined((one.title || one.id).slice(0, 50), one.open ? t('host.is_open') : time(one.updated_at), one.directory)
    openForm({
      id: `adopt ${value} ${found.length}`,
      title,
      verb: t('host.adopt'),
      fields: [
        { name: 'id', label: t('host.conversation'), options: found.map((one) => ({ value: one.id, label: label(one) })) },
        { name: 'name', label: t('chat.name'), hint: suggested, half: true },
        { name: 'managed', label: t('host.mode'), half: true, options: [{ value: '', label: t('host.as_attached') }, { value: 'yes', label: t('host.as_managed') }] },
      ],
      submit: ({ id, name, managed }) =>
        post('/sessions/adopt', { ...place, native_id: id, name: name.trim() || suggested, managed: !!managed, directory: found.find((one) => one.id === id)?.directory }).then(showSession),
    })
  })
}
