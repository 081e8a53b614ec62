import { patch, post, put, type Schema } from '@/api/client'
import { choice } from '@/components/ui/fields'
import { openForm } from '@/components/ui/form'
import { toast } from '@/components/ui/toast'
import { joined } from '@/lib/words'
import { leave } from '@/components/ui/split'
import { roleOptions } from './start'
import { t } from './words'

type Session = Schema['Session']

export function askEdit(session: Session): void {
  openForm({
    title: t('chat.edit_title', session.name),
    fields: [
      { name: 'name', label: t('chat.name'), value: session.name },
      { ...choice('role', t('chat.role'), session.role, roleOptions()), half: true },
      { name: 'handover', label: t('chat.handover'), half: true, options: [{ value: '', label: t('chat.handover_no') }, { value: 'yes', label: t('chat.handover_yes') }] },
    ],
    submit: ({ name, role, handover }) =>
      patch('/sessions/{id}', { id: session.id, name: name === session.name ? undefined : name, role: role === session.role ? undefined : role, handover: !!handover }),
  })
}

export function askTarget(session: Session, target: Schema['Target'], sessions: Session[]): void {
  const others = sessions.filter(({ status, role }) => status === 'active' && role !== 'consult').map(({ name }) => ({ value: name, label: name }))
  openForm({
    title: t('chat.target_title', session.name),
    note: t('chat.target_note'),
    fields: [{ name: 'to', label: t('chat.target_to'), value: target.status === 'unmapped' ? '' : target.to, options: [...others, { value: '', label: t('chat.target_none') }] }],
    submit: ({ to }) => put('/targets/{id}', { id: session.id, to }),
  })
}

export function askUnclaim({ id, name, tasks }: Session): void {
  openForm({
    title: t('chat.unclaim_title', name),
    note: tasks?.join(', '),
    verb: t('chat.unclaim'),
    fields: [{ name: 'why', label: t('chat.why') }],
    submit: ({ why }) => post('/sessions/{id}/unclaim', { id, why }),
  })
}

export function askMove({ id, name, directory }: Session): void {
  openForm({
    title: joined(t('host.move'), name),
    note: t('host.move_note'),
    fields: [{ name: 'directory', label: t('chat.directory'), value: directory }],
    submit: (values) => patch('/sessions/{id}', { id, directory: values.directory.trim() }),
  })
}

export function askArchive({ id, name }: Session): void {
  openForm({
    title: t('chat.archive_title', name),
    note: t('chat.archive_note'),
    verb: t('chat.archive'),
    submit: () => post('/sessions/{id}/archive', { id }).then(() => toast(t('chat.archived', name))),
  })
}

export function askDelete({ id, name }: Session): void {
  openForm({
    title: joined(t('host.delete'), name),
    note: t('host.delete_note'),
    verb: t('host.delete'),
    danger: true,
    fields: [{ name: 'typed', label: t('chat.name'), hint: t('host.delete_hint', name) }],
    submit: async ({ typed }) => {
      if (typed.trim() !== name) throw new Error(t('host.delete_hint', name))
      await post('/sessions/{id}/delete', { id })
      toast(t('host.deleted', name))
      leave('/chat')
    },
  })
}
