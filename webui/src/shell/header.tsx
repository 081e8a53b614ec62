import { Search, Settings2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { useStatus, useView } from '@/api/queries'
import { connection } from '@/api/stream'
import { Badge, Kbd } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ActionMenu } from '@/components/ui/menu'
import type { Actions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { useStore } from '@/lib/store'
import { joined } from '@/lib/words'
import { tabs, type Tab } from './tabs'
import { t } from './words'

/** The workbench's name, the tabs with their counts, and the state of the connection. On a phone the tabs are along the bottom. */
export function Header({ tab, settings, onSearch }: { tab?: Tab; settings: Actions; onSearch: () => void }): ReactNode {
  const status = useStatus()
  const needsYou = useView('/overview', {}).data?.needs_you_total
  const { state } = useStore(connection)
  const counts: Partial<Record<Tab['name'], number>> = { overview: needsYou, tasks: status?.tasks.done, decisions: status?.decisions }
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-surface pr-2 pl-4">
      <title>{(needsYou ? `(${needsYou}) ` : '') + joined(tab && t(`tab.${tab.name}`), status?.name, 'wb')}</title>
      <img src="/icon.svg" alt="wb" className="size-5" />
      <span className="max-w-40 truncate font-semibold md:mr-3 md:max-lg:hidden">{status?.name}</span>
      <nav aria-label={t('shell.tabs')} className="flex gap-0.5 max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:z-30 max-md:h-14 max-md:border-t max-md:bg-surface">
        {tabs.map(({ name, path, Icon }) => (
          <Link
            key={name} href={path} aria-current={name === tab?.name ? 'page' : undefined}
            className={cn(
              'relative flex items-center rounded-md font-medium whitespace-nowrap text-muted-foreground hover:text-foreground max-md:flex-1 max-md:flex-col max-md:justify-center max-md:text-[11px] md:h-7 md:gap-1.5 md:px-2.5',
              name === tab?.name && 'max-md:text-primary max-md:hover:text-primary md:bg-popover md:text-foreground md:shadow-xs md:ring-1 md:ring-border',
            )}
          >
            <Icon className="size-4.5 md:size-3.5 md:max-xl:hidden" />
            {t(`tab.${name}`)}
            {!!counts[name] && (
              <span title={t('shell.waiting', counts[name])} className="min-w-4 rounded-full bg-[color-mix(in_srgb,var(--warn)_12%,var(--background))] px-1 text-center text-[11px] leading-4 font-semibold text-warn tabular-nums max-md:absolute max-md:top-1 max-md:left-1/2 max-md:ml-1.5">
                {counts[name]}
              </span>
            )}
          </Link>
        ))}
      </nav>
      <span className="flex-1" />
      {status?.sample && <Badge tone="warn">{t('shell.sample')}</Badge>}
      {status?.caller.kind === 'viewer' && <Badge>{t('shell.read_only')}</Badge>}
      <span role="status" aria-label={t(`shell.${state}`)} className="flex shrink-0 items-center gap-1.5 px-1 text-xs text-muted-foreground">
        <span className={cn('size-2 rounded-full', state === 'live' ? 'bg-good' : 'border-2 border-warn')} />
        {t(`shell.${state}`)}
      </span>
      <Button aria-label={t('shell.search')} onClick={onSearch} className="font-normal text-muted-foreground max-xl:border-0 max-xl:bg-transparent max-xl:shadow-none">
        <Search />
        <span className="pr-6 max-xl:hidden">{t('shell.search')}</span>
        <Kbd className="max-xl:hidden">:</Kbd>
      </Button>
      <ActionMenu actions={settings}>
        <Button variant="ghost" size="icon" aria-label={t('shell.menu')}>
          <Settings2 />
        </Button>
      </ActionMenu>
    </header>
  )
}
