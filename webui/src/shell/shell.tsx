import { Suspense, useEffect, type ReactNode } from 'react'
import { matchRoute, Route, useLocation, useRouter } from 'wouter'
import { logOut, post } from '@/api/client'
import { useView } from '@/api/queries'
import { connect, connection } from '@/api/stream'
import { ActionButton } from '@/components/ui/action-button'
import { DialogHost, openDialog } from '@/components/ui/dialog'
import { looks, Mark, type Look } from '@/components/ui/mark'
import { Empty, Loaded, Loading } from '@/components/ui/state'
import { ToastHost } from '@/components/ui/toast'
import { useActions, type Action } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { switchLanguage, switchTheme } from '@/lib/preferences'
import { useStore } from '@/lib/store'
import { moment } from '@/lib/time'
import { joined, sentence } from '@/lib/words'
import { Boundary } from './boundary'
import { Header } from './header'
import { Help, Hints } from './help'
import { dispatchKey } from './keys'
import { Palette } from './palette'
import { Sections } from './sections'
import { pages, tabs } from './tabs'
import { t } from './words'

/** The frame around the tabs, for a browser that is logged in. */
export function Shell({ secret }: { secret: string }): ReactNode {
  useEffect(() => connect(secret), [secret])
  useEffect(() => {
    addEventListener('keydown', dispatchKey)
    return () => removeEventListener('keydown', dispatchKey)
  }, [])
  const status = useView('/status', {})
  const link = useStore(connection)
  const [location] = useLocation()
  const { parser } = useRouter()
  const page = pages.find(({ route }) => matchRoute(parser, route, location)[0])
  const index = tabs.findIndex(({ name }) => name === page?.tab)
  const tab = tabs[index]
  const title = tab ? t(`tab.${tab.name}`) : t('shell.missing')

  const step = (by: number): void => navigate(tabs.at((index + by) % tabs.length)?.path ?? '/')
  const search = (): void => openDialog((close) => <Palette onClose={close} />)
  const paused = status.data?.paused
  const pause: Action = { key: 'P', label: t(paused ? 'shell.resume' : 'shell.pause'), writes: true, run: () => post(paused ? '/resume' : '/pause', {}) }
  const settings: Action[] = [
    pause,
    { label: t('shell.theme'), run: switchTheme },
    { label: t('shell.language'), run: switchLanguage },
    { key: '?', label: t('shell.help'), run: () => openDialog((close) => <Help tab={title} onClose={close} />) },
    { label: t('login.out'), run: logOut },
  ]
  useActions(
    [
      ...tabs.map(({ name, path }, i) => ({ key: String(i + 1), label: t('palette.go', t(`tab.${name}`)), run: () => navigate(path) })),
      { key: 'left', label: t('shell.previous_tab'), quiet: true, run: () => step(-1) },
      { key: 'right', label: t('shell.next_tab'), quiet: true, run: () => step(1) },
      { key: ': ctrl+k', label: t('shell.commands'), quiet: true, run: search },
      ...settings,
    ],
    'shell',
  )

  return (
    <div className="flex h-dvh flex-col overflow-hidden max-md:pb-14">
      <Header tab={tab} settings={settings} onSearch={search} />
      {link.state === 'stale' && <Banner look={looks.warning} text={t('shell.stale_since', moment(link.since))} />}
      {paused && (
        <Banner look={looks.paused} text={joined(sentence(t('shell.paused')), t('shell.paused_note'))}>
          <ActionButton action={pause} size="sm" />
        </Banner>
      )}
      <Sections page={page} location={location} />
      <main className="relative flex min-h-0 flex-1 flex-col">
        <h1 className="sr-only">{title}</h1>
        <Boundary key={page?.route}>
          <Suspense fallback={<Loading />}>
            <Loaded query={status}>{() => (page ? <Route path={page.route}><page.View /></Route> : <Empty title={title} />)}</Loaded>
          </Suspense>
        </Boundary>
      </main>
      <Hints />
      <DialogHost />
      <ToastHost />
    </div>
  )
}

function Banner({ look, text, children }: { look: Look; text: string; children?: ReactNode }): ReactNode {
  return (
    <div role="status" className="flex shrink-0 items-center gap-2 border-b bg-warn/10 px-4 py-1.5">
      <Mark look={look} />
      <span className="flex-1">{text}</span>
      {children}
    </div>
  )
}
