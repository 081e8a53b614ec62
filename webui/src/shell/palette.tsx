import { Search } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { useView } from '@/api/queries'
import { Kbd } from '@/components/ui/badge'
import { Dialog } from '@/components/ui/dialog'
import { composing } from '@/components/ui/input'
import { currentActions, runAction, type Action } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { navigate, pathOf } from '@/lib/paths'
import { sentence } from '@/lib/words'
import { t } from './words'

function goTo(id: string, label: string): Action {
  return { label, run: () => navigate(pathOf(id) ?? '/') }
}

/** Finds an action by name, a task by its text, a session by its name, or anything by its id. */
export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('')
  const [place, setPlace] = useState(0)
  const search = text.trim()
  const id = search.toUpperCase().replace(/^([A-Z]{1,2})?-?(\d+)$/, (_, letter: string | undefined, digits: string) => `${letter ?? 'T'}-${digits}`)
  const matches = (label: string): boolean => search.toLowerCase().split(/\s+/).every((word) => label.toLowerCase().includes(word))
  const tasks = useView('/tasks', { search, all: true, limit: 6 }, { enabled: search !== '' }).data?.items ?? []
  const sessions = useView('/sessions', { limit: 0 }, { enabled: search !== '' }).data?.items ?? []
  const entries = [
    ...(pathOf(id) ? [goTo(id, t('palette.go', id))] : []),
    ...currentActions().filter((action) => !action.quiet && matches(action.label)),
    ...(search ? sessions.filter((session) => matches(session.name)).map((session) => goTo(session.id, `${session.id} ${session.name}`)) : []),
    ...tasks.map((task) => goTo(task.id, `${task.id} ${task.title}`)),
  ]
  const selected = Math.min(place, entries.length - 1)

  function choose(action: Action | undefined): void {
    if (!action) return
    onClose()
    setTimeout(() => void runAction(action))
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (composing(event)) return
    if (event.key === 'Enter') choose(entries[selected])
    else if (event.key === 'ArrowDown') setPlace((selected + 1) % (entries.length || 1))
    else if (event.key === 'ArrowUp') setPlace((selected + entries.length - 1) % (entries.length || 1))
    else return
    event.preventDefault()
  }

  return (
    <Dialog bare title={t('palette.title')} onClose={onClose} className="max-w-xl">
      <div className="flex shrink-0 items-center gap-2.5 border-b px-4">
        <Search className="size-4 text-muted-foreground" />
        <input
          role="combobox" aria-expanded aria-controls="commands" aria-activedescendant={selected < 0 ? undefined : `command-${selected}`} aria-label={t('palette.title')}
          placeholder={sentence(t('palette.hint'))} autoComplete="off" value={text} onKeyDown={onKeyDown}
          onChange={(event) => {
            setText(event.target.value)
            setPlace(0)
          }}
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted-foreground max-md:text-[16px]"
        />
      </div>
      <div id="commands" role="listbox" tabIndex={0} aria-label={t('palette.title')} className="max-h-88 overflow-y-auto p-1.5 empty:hidden">
        {entries.map((action, i) => (
          <div
            key={i} id={`command-${i}`} role="option" aria-selected={i === selected} onClick={() => choose(action)} onPointerMove={() => setPlace(i)}
            ref={i === selected ? (row) => void row?.scrollIntoView({ block: 'nearest' }) : undefined}
            className={cn('flex h-9 cursor-pointer items-center gap-3 rounded-md px-2.5 aria-selected:bg-muted', action.unsupported && 'text-muted-foreground')}
          >
            <span className="min-w-0 flex-1 truncate">{sentence(action.label)}{action.unsupported && ` · ${action.unsupported}`}</span>
            {action.key && <Kbd>{action.key}</Kbd>}
          </div>
        ))}
      </div>
      {entries.length === 0 && <p className="p-4 text-muted-foreground">{t('palette.none')}</p>}
    </Dialog>
  )
}
