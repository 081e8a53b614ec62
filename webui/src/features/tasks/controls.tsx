import { Columns3, GitBranch, List, ListFilter, Plus, Search, X } from 'lucide-react'
import { Switch } from 'radix-ui'
import { useRef, useState, type ReactNode } from 'react'
import { ActionButton } from '@/components/ui/action-button'
import { Button } from '@/components/ui/button'
import { plain } from '@/components/ui/fields'
import { composing, Input, Select, type Option } from '@/components/ui/input'
import { Toolbar } from '@/components/ui/page'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { nameOf, sentence } from '@/lib/words'
import type { TabActions } from './actions'
import type { Choices } from './forms/choices'
import { changeView, isFiltered, modes, noFilter, type Mode, type View } from './view'
import { t } from './words'

const icons: Record<Mode, ReactNode> = { graph: <GitBranch />, list: <List />, board: <Columns3 /> }
const statuses = ['done', 'ready', 'doing', 'blocked', 'todo', 'accepted', 'cancelled']

/** The tab's toolbar: how tasks are shown, which ones, and adding more. */
export function Controls({ view, choices, actions }: { view: View; choices: Choices; actions: TabActions }): ReactNode {
  const search = useRef<HTMLInputElement>(null)
  const [unfolded, setUnfolded] = useState(false)
  const byField = !!(view.status || view.version || view.assignee)
  const next = modes[(modes.indexOf(view.mode) + 1) % modes.length] ?? 'graph'
  useActions([
    { key: 'h', label: t(view.all ? 'tasks.open_only' : 'tasks.history'), run: () => changeView({ all: !view.all }) },
    { key: '/', label: t('tasks.filter'), run: () => search.current?.select() },
    { key: 'v', label: t(`tasks.${next}`), run: () => changeView({ mode: next }) },
    { key: 'f', label: t('tasks.filter_by'), run: () => setUnfolded(!unfolded) },
  ])

  const filter = (field: 'status' | 'version' | 'assignee', options: Option[]): ReactNode => {
    const label = t(`tasks.field.${field}`)
    return (
      <Select
        aria-label={label}
        autoFocus={unfolded && field === 'status'}
        value={view[field]}
        onChange={(event) => changeView({ [field]: event.target.value })}
        options={[{ value: '', label: `${label}: ${t('tasks.any')}` }, ...options]}
        className="h-7 min-w-32 max-md:flex-1 md:w-40"
      />
    )
  }

  return (
    <div className="@container">
      <Toolbar>
        <div role="group" aria-label={t('tasks.mode')} className="flex gap-0.5">
          {modes.map((mode) => (
            <Button key={mode} variant="ghost" aria-pressed={mode === view.mode} onClick={() => changeView({ mode })}>
              {icons[mode]}
              <span className="@max-2xl:sr-only">{t(`tasks.mode.${mode}`)}</span>
            </Button>
          ))}
        </div>
        <label className="mr-auto ml-1 flex cursor-pointer items-center gap-2 whitespace-nowrap text-muted-foreground">
          <Switch.Root checked={view.all} onCheckedChange={(all) => changeView({ all })} className="h-4 w-7 rounded-full bg-faint p-0.5 outline-offset-2 data-[state=checked]:bg-primary">
            <Switch.Thumb className="block size-3 rounded-full bg-background transition-transform data-[state=checked]:translate-x-3" />
          </Switch.Root>
          {sentence(t('tasks.scope.all'))}
        </label>
        <div className="flex gap-2 @max-xl:order-last @max-xl:w-full">
          <span className="relative @max-xl:flex-1 @xl:w-36 @4xl:w-56">
            <Search className="pointer-events-none absolute top-1/2 left-2 size-3.5 -translate-y-1/2 text-muted-foreground" />
            <Input
              ref={search}
              type="search"
              aria-label={t('tasks.search')}
              placeholder={t('tasks.search')}
              value={view.search}
              onChange={(event) => changeView({ search: event.target.value })}
              onKeyDown={(event) => event.key === 'Enter' && !composing(event) && event.currentTarget.blur()}
              className="h-7 pl-7"
            />
          </span>
          <Button variant="ghost" size="icon" aria-label={sentence(t('tasks.filter_by'))} aria-pressed={unfolded || byField} className={cn(byField && 'aria-pressed:text-primary')} onClick={() => setUnfolded(!unfolded)}>
            <ListFilter />
          </Button>
          <ActionButton action={actions.addVersion} />
        </div>
        <ActionButton action={actions.addTask} variant="primary"><Plus /></ActionButton>
      </Toolbar>
      {(unfolded || byField) && (
        <Toolbar className="bg-surface">
          {filter('status', statuses.map((value) => ({ value, label: nameOf('task', value) })))}
          {filter('version', choices.versions.map(({ id }) => plain(id)))}
          {filter('assignee', choices.assignees)}
          {isFiltered(view) && <Button variant="ghost" onClick={() => changeView(noFilter)}><X />{sentence(t('tasks.clear'))}</Button>}
        </Toolbar>
      )}
    </div>
  )
}
