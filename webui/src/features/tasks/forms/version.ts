import { patch, post } from '@/api/client'
import { changes } from '@/components/ui/fields'
import { openForm, type Field } from '@/components/ui/form'
import { toast } from '@/components/ui/toast'
import { shortCommit } from '@/lib/commit'
import type { Version } from '../model'
import { t } from '../words'
import type { Choices } from './choices'

function versionFields(version?: Version): Field<'goal' | 'due'>[] {
  return [
    { name: 'goal', label: t('tasks.field.goal'), value: version?.goal, hint: t('tasks.hint.goal'), multiline: true },
    { name: 'due', label: t('tasks.field.due'), value: version?.due, hint: t('tasks.hint.due') },
  ]
}

export function addVersion({ planned }: Choices, onAdded: (name: string) => void): void {
  const places = [{ value: '', label: t('tasks.last') }, ...planned.map(({ value }) => ({ value, label: t('tasks.before', value) }))]
  openForm<'name' | 'goal' | 'due' | 'before'>({
    title: t('tasks.add_version.title'),
    verb: t('tasks.verb.add'),
    fields: [{ name: 'name', label: t('tasks.field.name'), hint: t('tasks.hint.name') }, ...versionFields(), { name: 'before', label: t('tasks.field.place'), options: places }],
    async submit(values) {
      const { id } = await post('/versions', values)
      toast(t('tasks.added', id))
      onAdded(id)
    },
  })
}

export function editVersion(version: Version): void {
  const fields = versionFields(version)
  openForm({
    title: t('tasks.edit.title', version.id),
    id: `edit version ${version.id}`,
    fields,
    async submit(values) {
      await patch('/versions/{id}', { id: version.id, ...changes(fields, values) })
      toast(t('tasks.saved', version.id))
    },
  })
}

export function landVersion({ id }: Version): void {
  const title = t('tasks.land.title', id)
  openForm({
    title,
    verb: t('tasks.land'),
    note: t('tasks.land.note'),
    async submit() {
      const { repos } = await post('/versions/{id}/land', { id })
      const lines = repos?.map(({ base, directory, from, to }) => (from === to ? t('tasks.landed_already', base, directory) : t('tasks.landed', base, directory, shortCommit(from), shortCommit(to))))
      openForm({ title, note: lines?.join('\n') })
    },
  })
}

export function releaseVersion({ id, progress }: Version): void {
  openForm({
    title: t('tasks.release.title', id),
    verb: t('tasks.release'),
    note: `${t('graph.progress', progress.accepted, progress.total)}\n${t('tasks.release.note')}`,
    async submit() {
      await post('/versions/{id}/release', { id })
      toast(t('tasks.released', id))
    },
  })
}
