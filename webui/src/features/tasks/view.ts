import { useSyncExternalStore } from 'react'
import { createStore } from '@/lib/store'

export const modes = ['graph', 'list', 'board'] as const
export type Mode = (typeof modes)[number]

/** Keeps the tasks that match every field. Only the list filters by status. */
export interface Filter {
  search: string
  version: string
  assignee: string
  status: string
}

export interface View extends Filter {
  mode: Mode
  /** All history, not only open work. */
  all: boolean
}

export const noFilter: Filter = { search: '', version: '', assignee: '', status: '' }

/** How the tab shows its tasks. It outlives a visit to another tab. */
export const viewStore = createStore<View>({ ...noFilter, mode: 'graph', all: false })

export function changeView(change: Partial<View>): void {
  const next = { ...viewStore.get(), ...change }
  if (change.status) next.mode = 'list'
  viewStore.set(next.mode === 'list' ? next : { ...next, status: '' })
}

export function isFiltered(filter: Filter): boolean {
  return !!(filter.search.trim() || filter.version || filter.assignee || filter.status)
}

/** The part of a query that the graph and the task list have in common. */
export function scopeOf({ all, search, version, assignee }: View): Omit<View, 'mode' | 'status'> {
  return { all, search: search.trim(), version, assignee }
}

const phone = matchMedia('(width < 48rem)')

function watchPhone(listener: () => void): () => void {
  phone.addEventListener('change', listener)
  return () => phone.removeEventListener('change', listener)
}

/** The height of a task's row, which has two lines on a phone. */
export function useTaskHeight(): { height: number; narrow: boolean } {
  const narrow = useSyncExternalStore(watchPhone, () => phone.matches)
  return { height: narrow ? 48 : 32, narrow }
}
