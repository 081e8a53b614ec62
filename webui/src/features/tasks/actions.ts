import { get } from '@/api/client'
import { useView } from '@/api/queries'
import type { Action } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import type { Choices } from './forms/choices'
import { addTask, editTask, unlinkDecision } from './forms/task'
import { addNote } from './forms/verb'
import { addVersion, editVersion, landVersion, releaseVersion } from './forms/version'
import { idOf, type Selection, type TaskDetail, type Version } from './model'
import { allVerbs, verbAction } from './verbs'
import { t } from './words'

/** What can be done with the selection. Keys, the palette and the drawer all draw on it. */
export interface TabActions {
  /** What can be done to the task. Those that the server would refuse are quiet, and say so. */
  verbs: Action[]
  edit?: Action
  release?: Action
  land?: Action
  others: Action[]
  addTask: Action
  addVersion: Action
}

export function useTabActions(selection: Selection, choices: Choices): TabActions {
  const id = idOf('task', selection.subject)
  // Going by the last task until this one's detail has come keeps the footer still while the cursor moves.
  const query = useView('/tasks/{id}', { id: id ?? '' }, { enabled: !!id, keepPrevious: true })
  const last = id ? query.data : undefined
  const task = query.isPlaceholderData ? undefined : last
  const version = choices.versions.find((v) => v.id === (idOf('version', selection.subject) ?? last?.version))
  const planned = version?.status === 'planned' ? version : undefined
  const add = (needs: string[]): void => addTask({ version: planned?.id ?? '', needs }, choices, (added) => selection.select(`task:${added}`))
  // One that the server does not offer has only its key, and its form says why.
  const versionVerb = (verb: 'edit' | 'release' | 'land', key: string, open: (version: Version) => void): Action | undefined =>
    version && { key, label: t(`tasks.${verb}`), writes: true, quiet: !!id || !version.verbs?.includes(verb), run: () => open(version) }

  const common = {
    addTask: { key: 'n', label: t('tasks.add'), writes: true, run: () => add([]) },
    addVersion: { key: 'V', label: t('tasks.add_version'), writes: true, run: () => addVersion(choices, (name) => selection.select(`version:${name}`)) },
    release: versionVerb('release', 'R', releaseVersion),
    land: versionVerb('land', 'I', landVersion),
  }
  if (!id) return { ...common, verbs: [], others: [], edit: versionVerb('edit', 'e', editVersion) }

  const withTask = (open: (task: TaskDetail) => void) => (): unknown => (task ? open(task) : get('/tasks/{id}', { id }).then(open))
  const verbs = allVerbs.map((verb) => verbAction(verb, last?.verbs, () => task ?? get('/tasks/{id}', { id }), choices))
  const decision = task?.waits_for_decisions?.[0]
  const others: (Action | '' | undefined)[] = [
    { key: 'm', label: t('tasks.note'), writes: true, run: withTask(addNote) },
    decision && { key: 'D', label: t('chat.open_card'), run: () => navigate(`/decisions/${decision}`) },
    decision && { key: 'U', label: t('tasks.unlink'), writes: true, run: withTask(unlinkDecision) },
    { key: 'N', label: t('tasks.add_next'), writes: true, run: () => add([id]) },
    task?.assignee_id && { key: 'c', label: t('tasks.chat'), run: () => navigate(`/chat/${task.assignee_id}`) },
    { key: 'L', label: t('tasks.log'), run: () => navigate(`/log?task=${id}`) },
  ]
  return {
    ...common,
    verbs,
    others: others.filter((action): action is Action => !!action),
    edit: { key: 'e', label: t('tasks.edit'), writes: true, run: withTask((now) => editTask(now, choices)) },
  }
}
