import type { Schema } from '@/api/client'
import { versionPath } from '@/lib/paths'

export type Cell = Schema['Cell']
export type GraphRow = Schema['GraphRow']
export type Highlight = GraphRow['highlight']
export type TaskBrief = Schema['TaskBrief']
export type TaskDetail = Schema['TaskDetail']
export type Version = Schema['Version']

/** What can be selected: a task or a version. The kind comes first, since a version may be called T-1. */
export type Subject = `task:${string}` | `version:${string}`

export function subjectOf(row: GraphRow | undefined): Subject | undefined {
  if (row?.task) return `task:${row.task.id}`
  return row?.version && `version:${row.version.id}`
}

export function idOf(kind: 'task' | 'version', subject: Subject | undefined): string | undefined {
  return subject?.startsWith(`${kind}:`) ? subject.slice(kind.length + 1) : undefined
}

export function subjectPath(subject: Subject): string {
  const task = idOf('task', subject)
  return task ? `/tasks/${task}` : versionPath(idOf('version', subject) ?? '')
}

/** The one selection that every view shares. */
export interface Selection {
  subject: Subject | undefined
  select: (subject: Subject) => void
  /** Selects it and opens its drawer. */
  open: (subject: Subject) => void
}
