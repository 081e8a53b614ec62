import { patch, post, type Input } from '@/api/client'
import { changes, choice, plain } from '@/components/ui/fields'
import { openForm, type Field } from '@/components/ui/form'
import { toast } from '@/components/ui/toast'
import type { TaskDetail } from '../model'
import { t } from '../words'
import type { Choices } from './choices'

type Name = 'title' | 'body' | 'criteria' | 'version' | 'assignee' | 'needs' | 'priority' | 'eta' | 'parent' | 'labels' | 'repo' | 'paths' | 'check'

/** With no priority, the form offers the server's default. */
function taskFields(task: Partial<TaskDetail>, choices: Choices): Field<Name>[] {
  const text = (name: Name, value: string | undefined, rest: Partial<Field<Name>> = {}): Field<Name> => ({ name, label: t(`tasks.field.${name}`), value, ...rest })
  const select = (name: Name, value: string | undefined, options: Choices['planned']): Field<Name> => ({ ...choice(name, t(`tasks.field.${name}`), value ?? '', options), half: true })
  const levels = ['0', '1', '2', '3', '4'].map((value) => ({ value, label: `P${value}` }))
  return [
    text('title', task.title),
    text('body', task.body, { multiline: true }),
    text('criteria', task.criteria, { multiline: true, hint: t('tasks.hint.criteria') }),
    select('version', task.version, [{ value: '', label: t('graph.no_version') }, ...choices.planned]),
    select('assignee', task.assignee, [{ value: '', label: t('word.unassigned') }, ...choices.assignees]),
    text('needs', task.needs?.join(', '), { half: true, hint: t('tasks.hint.needs') }),
    select('priority', task.priority?.toString(), task.priority === undefined ? [{ value: '', label: t('tasks.default') }, ...levels] : levels),
    text('eta', task.eta, { half: true, hint: t('tasks.hint.eta') }),
    text('parent', task.parent, { half: true, hint: t('tasks.hint.parent') }),
    text('labels', task.labels?.join(', '), { half: true, hint: t('tasks.hint.commas') }),
    text('repo', task.repo, { half: true }),
    text('paths', task.paths?.join(', '), { half: true, hint: t('tasks.hint.commas') }),
    text('check', task.check, { half: true, hint: t('tasks.hint.check') }),
  ]
}

/** Gives the fields that are present the types that the API takes. */
function typed({ needs, labels, paths, priority, ...texts }: Partial<Record<Name, string>>): Omit<Input<'patch', '/tasks/{id}'>, 'id'> {
  const split = (text: string | undefined, between: RegExp): string[] | undefined => text?.split(between).filter(Boolean)
  const commas = /\s*[,，、]\s*/
  return { ...texts, needs: split(needs, /[\s,，、]+/), labels: split(labels, commas), paths: split(paths, commas), priority: priority ? Number(priority) : undefined }
}

export function addTask(draft: { version: string; needs: string[] }, choices: Choices, onAdded: (id: string) => void): void {
  openForm({
    title: t('tasks.add.title'),
    id: `new task after ${draft.needs.join()}`,
    verb: t('tasks.verb.add'),
    fields: taskFields(draft, choices),
    async submit(values) {
      const { id } = await post('/tasks', { ...typed(values), title: values.title })
      toast(t('tasks.added', id))
      onAdded(id)
    },
  })
}

export function editTask(task: TaskDetail, choices: Choices): void {
  const fields = taskFields(task, choices)
  openForm({
    title: t('tasks.edit.title', task.id),
    fields,
    async submit(values) {
      await patch('/tasks/{id}', { id: task.id, ...typed(changes(fields, values)) })
      toast(t('tasks.saved', task.id))
    },
  })
}

export function unlinkDecision(task: TaskDetail): void {
  openForm({
    title: t('tasks.unlink.title', task.id),
    verb: t('tasks.unlink'),
    fields: [{ name: 'decision', label: t('tasks.field.decisions'), options: task.waits_for_decisions?.map(plain) }],
    submit: ({ decision }) => patch('/tasks/{id}', { id: task.id, remove_decisions: [decision] }),
  })
}
