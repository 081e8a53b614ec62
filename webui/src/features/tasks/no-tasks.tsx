import { GitBranch, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Empty, Loaded } from '@/components/ui/state'
import type { Action } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { changeView, isFiltered, noFilter, type View } from './view'
import { t } from './words'

/** Says why no task is shown: the filter, the hidden history, or that there is none. */
export function NoTasks({ view, add }: { view: View; add: Action }): ReactNode {
  const ever = useView('/tasks', { all: true, limit: 1 })
  const history = <ActionButton action={!view.all && { label: t('tasks.empty.history'), run: () => changeView({ all: true }) }} />
  const addButton = <ActionButton action={{ ...add, label: t('tasks.empty.add') }} variant="primary" />
  if (isFiltered(view)) {
    return (
      <Empty icon={<SearchX />} title={t('tasks.empty.filter')}>
        <ActionButton action={{ label: t('tasks.clear'), run: () => changeView(noFilter) }} />
        {history}
      </Empty>
    )
  }
  return (
    <Loaded query={ever}>
      {({ total }) =>
        total > 0 ? (
          <Empty icon={<GitBranch />} title={t('tasks.empty.open')}>{addButton}{history}</Empty>
        ) : (
          <Empty icon={<GitBranch />} title={t('tasks.empty.title')} text={t('tasks.empty.about')}>
            {addButton}
            <ActionButton action={{ label: t('tasks.empty.chat'), writes: true, run: () => navigate('/chat') }} />
          </Empty>
        )
      }
    </Loaded>
  )
}
