import { useState, type ReactNode } from 'react'
import { useSearch } from 'wouter'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Input, Select } from '@/components/ui/input'
import { useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { eventName, nameOf, t } from '@/lib/words'

export interface Filter {
  kind?: string
  session?: string
  task?: string
  search?: string
}

const nouns = ['task', 'version', 'session', 'message', 'decision', 'notice', 'incident', 'schedule', 'spec', 'pipeline', 'dispatch', 'budget', 'bridge', 'token']
const kinds = ['task.reported', 'task.accepted', 'task.rejected', 'task.blocked', 'task.handoff', 'notice.escalated', 'message.failed', 'session.problem']

/** The filter is the address's query, so it can be linked to. */
export function useFilter(): Filter {
  useSearch()
  const query = new URLSearchParams(location.search)
  return Object.fromEntries([...query].filter(([name, value]) => value && ['kind', 'session', 'task', 'search'].includes(name)))
}

export function setFilter(filter: Filter): void {
  const query = new URLSearchParams(Object.entries(filter).filter(([, value]) => value))
  navigate(query.size ? `/log?${query}` : '/log', { replace: true })
}

export function FilterBar({ filter }: { filter: Filter }): ReactNode {
  const sessions = (useView('/sessions', { all: true, limit: 0 }).data?.items ?? []).map(({ id, name }) => ({ value: id, label: name }))
  const focus = (name: string) => () => document.getElementById(`log-${name}`)?.focus()
  const clear = Object.keys(filter).length > 0 && { key: 'esc', label: t('log.clear'), run: () => setFilter({}) }
  useActions([{ key: '/', label: t('log.search'), run: focus('search') }, { key: 'f', label: t('log.filter'), run: focus('kind') }, clear])

  function choice(name: 'kind' | 'session', options: { value: string; label: string }[]): ReactNode {
    const value = filter[name] ?? ''
    const unlisted = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : []
    const all = [{ value: '', label: `${t(`log.${name}`)}: ${t('log.any')}` }, ...options, ...unlisted]
    return <Select id={`log-${name}`} aria-label={t(`log.${name}`)} options={all} value={value} onChange={(event) => setFilter({ ...filter, [name]: event.target.value })} className="w-36 max-md:w-[calc(50%-0.25rem)]" />
  }

  return (
    <>
      <Text name="search" label={t('log.search_title')} filter={filter} className="w-64 max-md:w-[calc(70%-0.5rem)]" />
      <Text name="task" label={t('log.task')} filter={filter} className="w-24 max-md:w-[30%]" />
      {choice('kind', [...nouns.map((value) => ({ value, label: nameOf('noun', value) })), ...kinds.map((value) => ({ value, label: eventName(value) }))])}
      {choice('session', sessions)}
      <ActionButton action={clear} variant="ghost" />
    </>
  )
}

/** Applies its text on Enter or on leaving, since half of an id or of a composed word matches nothing. */
function Text({ name, label, filter, className }: { name: 'search' | 'task'; label: string; filter: Filter; className: string }): ReactNode {
  const [typed, setTyped] = useState<string>()
  function apply(): void {
    if (typed !== undefined) setFilter({ ...filter, [name]: typed.trim() })
    setTyped(undefined)
  }
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault()
        apply()
      }}
    >
      <Input id={`log-${name}`} enterKeyHint="search" aria-label={label} placeholder={label} value={typed ?? filter[name] ?? ''} onChange={(event) => setTyped(event.target.value)} onBlur={apply} />
    </form>
  )
}
