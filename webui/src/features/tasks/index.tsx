import { useState, type ReactNode } from 'react'
import { useParams, useSearchParams } from 'wouter'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate } from '@/lib/paths'
import { useStore } from '@/lib/store'
import { useTabActions } from './actions'
import { Board } from './board'
import { Controls } from './controls'
import { TaskDrawer } from './drawer/task'
import { VersionDrawer } from './drawer/version'
import { useChoices } from './forms/choices'
import { Graph } from './graph/graph'
import { List } from './list'
import { NoTasks } from './no-tasks'
import { idOf, subjectPath, type Selection, type Subject } from './model'
import { changeView, isFiltered, noFilter, viewStore } from './view'
import { t } from './words'

/** What the address opens: /tasks/T-12, or /tasks?version=v1.2. */
function useOpened(): Subject | undefined {
  const { id } = useParams<{ id?: string }>()
  const version = useSearchParams()[0].get('version')
  if (id) return `task:${id.replace(/^(t-)?(?=\d+$)/i, 'T-')}`
  return version ? `version:${version}` : undefined
}

export default function Tasks(): ReactNode {
  const view = useStore(viewStore)
  const choices = useChoices()
  const opened = useOpened()
  const [cursor, setCursor] = useState(opened)
  // What the drawer showed stays selected once it is closed.
  if (opened && opened !== cursor) setCursor(opened)
  const selection: Selection = {
    subject: opened ?? cursor,
    select: (subject) => (opened ? navigate(subjectPath(subject), { replace: true }) : setCursor(subject)),
    open: (subject) => navigate(subjectPath(subject), { replace: !!opened }),
  }
  const actions = useTabActions(selection, choices)
  // What bears on the selection comes first in the footer.
  useActions([!opened && cursor && { key: 'enter', label: t('shell.open'), run: () => selection.open(cursor) }, ...actions.verbs, actions.edit, actions.release, actions.land], 'panel')
  useActions([
    isFiltered(view) ? { key: 'esc', label: t('tasks.clear'), run: () => changeView(noFilter) } : cursor && { key: 'esc', label: t('tasks.deselect'), quiet: true, run: () => setCursor(undefined) },
    actions.addTask,
    ...actions.others,
    actions.addVersion,
  ])

  const [task, version] = [idOf('task', opened), idOf('version', opened)]
  const close = (): void => navigate('/tasks')
  const empty = <NoTasks view={view} add={actions.addTask} />
  return (
    <div className="flex min-h-0 flex-1">
      <div className={cn('flex min-w-0 flex-1 flex-col', opened && 'max-lg:invisible')}>
        <Controls view={view} choices={choices} actions={actions} />
        {view.mode === 'graph' && <Graph view={view} selection={selection} empty={empty} />}
        {view.mode === 'list' && <List view={view} selection={selection} empty={empty} />}
        {view.mode === 'board' && <Board view={view} selection={selection} />}
      </div>
      {task && <TaskDrawer id={task} actions={actions} onClose={close} />}
      {version && <VersionDrawer name={version} actions={actions} onClose={close} />}
    </div>
  )
}
