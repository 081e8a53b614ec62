import type { Schema } from '@/api/client'

export { navigate } from 'wouter/use-browser-location'

const homes: Record<string, string> = { T: 'tasks', S: 'chat', D: 'decisions' }

/** The address of a task, session or decision, given its id in full. */
export function pathOf(id: string): string | undefined {
  const home = homes[/^([TSD])-\d+$/.exec(id)?.[1] ?? '']
  return home && `/${home}/${id}`
}

export function versionPath(name: string): string {
  return `/tasks?version=${encodeURIComponent(name)}`
}

/** Where the thing that an event names is shown, if anywhere. */
export function eventPath(event: Schema['Event']): string | undefined {
  if (event.kind.startsWith('version.')) return versionPath(event.subject)
  const named = /^(decision|notice)\./.test(event.kind) ? pathOf(event.subject) : undefined
  return named ?? pathOf(event.task ?? event.session ?? '')
}
