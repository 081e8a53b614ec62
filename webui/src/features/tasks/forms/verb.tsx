import type { ReactNode } from 'react'
import { post, upload, type Schema } from '@/api/client'
import { FilePicker } from '@/components/ui/file-list'
import { choice } from '@/components/ui/fields'
import { openForm, type Field } from '@/components/ui/form'
import { toast } from '@/components/ui/toast'
import { navigate, reviewPath } from '@/lib/paths'
import { createStore, type Store } from '@/lib/store'
import { joined, nameOf } from '@/lib/words'
import { proofOf } from '../proof'
import { t } from '../words'
import type { Choices } from './choices'
import { startTask } from './start'

type Asked = 'accept' | 'override' | 'reject' | 'claim' | 'report' | 'block' | 'unblock' | 'unclaim' | 'reopen' | 'cancel'
export type Verb = Asked | 'start' | 'verify' | 'review'

/** A task with the verbs that the server offers for it. */
export type OfferedTask = Schema['TaskDetail'] | Schema['Review']

/** Says what became of a task, and what that made ready. */
function announce(change: Schema['TaskChange']): void {
  let text = t('tasks.changed', change.id, nameOf('task', change.status))
  if (change.kept_as_note) text = t('tasks.kept_as_note', change.id)
  else if (change.status === 'accepted') text = joined(`${change.id} ${change.merged ? t('graph.merged', change.version) : t('graph.unmerged')}`, proofOf(change)?.words)
  else if (change.intent) text = t('tasks.pending', change.id)
  const ready = change.became_ready?.map(({ id }) => id) ?? []
  toast(ready.length > 0 ? text + t('tasks.now_ready', ready.join(', ')) : text)
}

function quote(label: string, text: string | undefined): ReactNode {
  return text && <p className="mt-2 line-clamp-6 border-l-2 pl-3"><span className="block text-xs">{label}</span><span className="text-foreground">{text}</span></p>
}

function ask<Name extends string>(task: OfferedTask, verb: Asked | 'note', note: ReactNode, fields: Field<Name>[], submit: (values: Record<Name, string>) => Promise<void>, extra?: ReactNode): void {
  openForm({
    title: t(`tasks.${verb}.title`, task.id),
    verb: t(`tasks.${verb}`),
    danger: verb === 'cancel' || verb === 'override',
    note: <><p className="font-medium">{task.title}</p><div className="text-muted-foreground">{note}</div></>,
    fields,
    extra,
    submit,
  })
}

function accept(task: OfferedTask, verb: 'accept' | 'override', choices: Choices): void {
  const override = verb === 'override'
  const outlook = override ? t('tasks.override.note') : task.check ? t('tasks.accept.checked', task.check) : t(task.worktree ? 'tasks.accept.merged' : 'tasks.accept.stated')
  const note = <>{outlook}{quote(t('tasks.field.criteria'), task.criteria)}{quote(t('tasks.section.report'), task.report?.summary)}</>
  const fields: Field<'evidence' | 'into'>[] = [
    { name: 'evidence', label: t('tasks.field.evidence'), hint: t('tasks.hint.evidence'), multiline: true },
    choice('into', t('tasks.field.into'), task.version, [...choices.planned, { value: '', label: t('tasks.no_merge') }]),
  ]
  ask(task, verb, note, fields, ({ evidence, into }) => post('/tasks/{id}/accept', { id: task.id, evidence, into, no_merge: !into, override }).then(announce))
}

// Like what was typed, the files picked for a task's report outlast its form until it is sent.
const pickedFiles = new Map<string, Store<File[]>>()

function report(task: OfferedTask): void {
  const picked = pickedFiles.get(task.id) ?? createStore<File[]>([])
  pickedFiles.set(task.id, picked)
  const fields: Field<'summary' | 'commit'>[] = [
    { name: 'summary', label: t('tasks.field.summary'), multiline: true },
    { name: 'commit', label: t('tasks.field.commit'), hint: t('tasks.hint.optional') },
  ]
  async function send(values: Record<'summary' | 'commit', string>): Promise<void> {
    const attachments = await Promise.all(picked.get().map(upload))
    announce(await post('/tasks/{id}/report', { id: task.id, ...values, attachments }))
    pickedFiles.delete(task.id)
  }
  ask(task, 'report', null, fields, send, <FilePicker store={picked} />)
}

export function openVerb(verb: Verb, task: OfferedTask, choices: Choices): unknown {
  const { id } = task
  if (verb === 'review') return navigate(reviewPath(id))
  if (verb === 'start') return startTask(task)
  if (verb === 'verify') return post('/tasks/{id}/verify', { id }).then(({ status }) => toast(t('tasks.verifying', id, nameOf('check', status))))
  if (verb === 'accept' || verb === 'override') return accept(task, verb, choices)
  if (verb === 'report') return report(task)
  const note = t(`tasks.${verb}.note`)
  if (verb === 'claim') return ask(task, verb, note, [], () => post('/tasks/{id}/claim', { id }).then(announce))
  const hint = verb === 'block' ? undefined : t(verb === 'reject' ? 'tasks.hint.reject' : 'tasks.hint.optional')
  ask(task, verb, note, [{ name: 'why', label: t('tasks.field.why'), hint, multiline: true }], ({ why }) => post(`/tasks/{id}/${verb}`, { id, why }).then(announce))
}

export function addNote(task: OfferedTask): void {
  ask(task, 'note', null, [{ name: 'text', label: t('tasks.field.note'), multiline: true }], async ({ text }) => {
    await post('/tasks/{id}/note', { id: task.id, text })
    toast(t('tasks.noted', task.id))
  })
}
