import type { ReactNode } from 'react'
import { Kbd } from '@/components/ui/badge'
import { Dialog } from '@/components/ui/dialog'
import { Section } from '@/components/ui/page'
import { actionsChanged, currentActions, type Action } from '@/lib/actions'
import { useStore } from '@/lib/store'
import { sentence } from '@/lib/words'
import { t } from './words'

export function Help({ tab, onClose }: { tab: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title={t('help.title')} onClose={onClose} className="max-w-2xl">
      <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
        <Keys title={tab} actions={currentActions(['panel', 'tab'])} />
        <Keys title={t('help.everywhere')} actions={currentActions(['shell'])} />
      </div>
      <p className="border-t pt-3 text-muted-foreground">{t('help.honest')}</p>
    </Dialog>
  )
}

function Keys({ title, actions }: { title: string; actions: Action[] }): ReactNode {
  return (
    <Section title={title}>
      {actions.filter((action) => action.key).map((action, i) => (
        <div key={i} className="flex min-h-7 items-center gap-1">
          <span className="flex-1">
            {sentence(action.label)}
            {action.unsupported && <span className="text-muted-foreground"> · {action.unsupported}</span>}
          </span>
          {action.key?.split(' ').map((key) => <Kbd key={key}>{key}</Kbd>)}
        </div>
      ))}
    </Section>
  )
}

/** The keys that do something now, as many as fit on a line. */
export function Hints(): ReactNode {
  useStore(actionsChanged)
  const hinted = currentActions(['panel', 'tab']).filter((action, i, all) => action.key && !action.quiet && !action.unsupported && !action.held && all.findIndex((other) => other.key === action.key) === i)
  const hint = (key: string, label: string): ReactNode => (
    <span key={key} className="flex h-8 items-center gap-1.5 whitespace-nowrap"><Kbd>{key}</Kbd>{label}</span>
  )
  return (
    <footer aria-hidden className="flex h-8 shrink-0 gap-4 border-t bg-surface px-4 text-xs text-muted-foreground max-md:hidden">
      <div className="flex min-w-0 flex-1 flex-wrap gap-x-4 overflow-hidden">{hinted.map((action) => hint(action.key ?? '', action.label))}</div>
      {hint('?', t('shell.help'))}
    </footer>
  )
}
