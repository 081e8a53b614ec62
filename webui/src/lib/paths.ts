import type { Schema } from '@/api/client'

export { navigate } from 'wouter/use-browser-location'

const homes: Record<string, string> = { T: 'tasks', S: 'chat', D: 'decisions', SC: 'tasks/schedules', SP: 'tasks/specs', P: 'chat/pipelines' }

/** The address of a task, session, decision, schedule, spec or pipeline, given its id in full. */
export function pathOf(id: string): string | undefined {
  const home = homes[/^([A-Z]+)-\d+$/.exec(id)?.[1] ?? '']
  return home && `/${home}/${id}`
}

export function reviewPath(task: string): string {
  return `/tasks/${task}/review`
}

export function filePath(session: string, path = ''): string {
  return `/chat/${session}/files${path && `?path=${encodeURIComponent(path)}`}`
}

export function versionPath(name: string): string {
  return `/tasks?version=${encodeURIComponent(name)}`
}

/** Where the thing that an event names is shown, if anywhere. */
export function eventPath(event: Schema['Event']): string | undefined {
  if (event.kind.startsWith('version.')) return versionPath(event.subject)
  if (event.kind.startsWith('budget.')) return '/usage'
  if (event.kind.startsWith('definition.')) return '/chat/definitions'
  const named = /^(decision|notice|schedule|spec|pipeline)\./.test(event.kind) ? pathOf(event.subject) : undefined
  return named ?? pathOf(event.task ?? event.session_id ?? '')
}
