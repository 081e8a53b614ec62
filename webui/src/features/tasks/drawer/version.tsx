import { Fragment, lazy, Suspense, type ReactNode } from 'react'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Badge } from '@/components/ui/badge'
import { Drawer } from '@/components/ui/drawer'
import { Facts, stampOf } from '@/components/ui/facts'
import { looks, Status } from '@/components/ui/mark'
import { IdLink, Meter, Section } from '@/components/ui/page'
import { Loaded } from '@/components/ui/state'
import type { Action } from '@/lib/actions'
import { day, moment } from '@/lib/time'
import { nameOf } from '@/lib/words'
import type { TabActions } from '../actions'
import { progressOf } from '../graph/version-line'
import type { Version } from '../model'
import { changeView } from '../view'
import { t } from '../words'

// The Markdown renderer is large, and the rest of the tab does without it.
const ReleaseNotes = lazy(() => import('./notes'))

export function VersionDrawer({ name, actions, onClose }: { name: string; actions: TabActions; onClose: () => void }): ReactNode {
  const query = useView('/versions/{id}', { id: name })
  const button = (action: Action | undefined): Action | false => !!action && !action.quiet && action
  const header = (
    <>
      <span className="flex-1 truncate font-medium">{t('tasks.field.version')}</span>
      <ActionButton action={button(actions.edit)} variant="ghost" />
    </>
  )
  function narrow(version: Version): void {
    changeView({ version: version.id, all: true })
    onClose()
  }
  return (
    <Drawer label={name} header={header} onClose={onClose}>
      <Loaded query={query}>
        {(version) => (
          <div className="space-y-4">
            <div className="space-y-2">
              <h2 className="text-lg leading-snug font-semibold wrap-anywhere">{version.id}</h2>
              <p className="flex flex-wrap items-center gap-x-2 text-muted-foreground">
                <Status look={looks.version(version.status)}>{nameOf('version', version.status)}</Status>
                {version.release ? stampOf(version.release) : version.late && <Badge tone="bad">{t('word.late')}</Badge>}
              </p>
            </div>
            <div className="flex flex-wrap gap-2">
              <ActionButton action={button(actions.release)} />
              <ActionButton action={button(actions.land)} />
              <ActionButton action={{ label: t('tasks.show_version'), run: () => narrow(version) }} />
            </div>
            <Facts
              facts={[
                [t('tasks.field.goal'), version.goal],
                [t('tasks.field.due'), version.due && day(version.due)],
                [t('tasks.field.eta'), version.eta ? moment(version.eta) : version.critical_path_length > 0 && t('tasks.eta_unknown')],
              ]}
            />
            <hr />
            <Progress version={version} />
            <CriticalPath version={version} />
            <Suspense>{version.notes && <ReleaseNotes notes={version.notes} />}</Suspense>
          </div>
        )}
      </Loaded>
    </Drawer>
  )
}

function Progress({ version }: { version: Version }): ReactNode {
  const { accepted, done, doing, blocked, ready, todo, cancelled, total } = version.progress
  const groups = Object.entries({ accepted, done, doing, blocked, ready, todo: todo - ready, cancelled }).filter(([, count]) => count > 0)
  const names: Record<string, string> = { todo: t('graph.waiting'), done: t('graph.done') }
  return (
    <Section title={t('tasks.section.progress')} aside={progressOf(version)}>
      <Meter share={accepted / Math.max(total, 1)} className="mb-2" />
      {groups.map(([status, count]) => (
        <p key={status} className="flex h-7 items-center justify-between tabular-nums">
          <Status look={looks.task(status)}>{names[status] ?? nameOf('task', status)}</Status>
          {count}
        </p>
      ))}
    </Section>
  )
}

function CriticalPath({ version }: { version: Version }): ReactNode {
  const path = version.critical_path ?? []
  if (path.length === 0) return null
  return (
    <Section title={t('tasks.section.critical')} aside={version.critical_path_length}>
      <div className="flex flex-wrap gap-x-1.5 gap-y-1 text-muted-foreground">
        {path.map((id, index) => (
          <Fragment key={id}>{index > 0 && <span>→</span>}<IdLink id={id} /></Fragment>
        ))}
        {version.critical_path_length > path.length && <span>→ …</span>}
      </div>
    </Section>
  )
}
