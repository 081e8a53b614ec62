import { useInfiniteQuery, type InfiniteData } from '@tanstack/react-query'
import { ScrollText } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { get, type Output } from '@/api/client'
import { queryClient } from '@/api/queries'
import { connection } from '@/api/stream'
import { ActionButton } from '@/components/ui/action-button'
import { looks, Status } from '@/components/ui/mark'
import { Toolbar } from '@/components/ui/page'
import { Empty, Loaded } from '@/components/ui/state'
import { useStore } from '@/lib/store'
import { t } from '@/lib/words'
import { Events } from './events'
import { FilterBar, useFilter, type Filter } from './filter'

export default function Log(): ReactNode {
  const filter = useFilter()
  return (
    <>
      <Toolbar>
        <FilterBar filter={filter} />
      </Toolbar>
      <Listing key={JSON.stringify(filter)} filter={filter} />
    </>
  )
}

/** While it follows, it holds the latest page, read whole each time, so nothing can be lost or doubled. While paused it only adds earlier pages. */
function Listing({ filter }: { filter: Filter }): ReactNode {
  const [paused, setPaused] = useState(false)
  const { state } = useStore(connection)
  const queryKey = ['log', filter]
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => get('/events', { ...filter, limit: 200, cursor: pageParam }, signal),
    initialPageParam: '',
    getNextPageParam: (page) => page.next || undefined,
    enabled: ({ state }) => !paused || !state.data,
    staleTime: 0,
    gcTime: 0,
  })
  const events = useMemo(() => query.data?.pages.toReversed().flatMap((page) => page.items ?? []), [query.data])

  function pause(on: boolean): void {
    if (on === paused) return
    if (!on) queryClient.setQueryData<InfiniteData<Output<'get', '/events'>>>(queryKey, (data) => data && { pages: data.pages.slice(0, 1), pageParams: [''] })
    setPaused(on)
  }

  function loadEarlier(): void {
    if (paused && query.hasNextPage && !query.isFetching) void query.fetchNextPage()
  }

  const filtered = Object.keys(filter).length > 0
  if (events?.length === 0) return <Empty icon={<ScrollText />} title={t(filtered ? 'log.no_match' : 'log.empty')} text={!filtered && t('log.empty_explain')} />
  return (
    <Loaded query={{ data: events, error: query.error, refetch: query.refetch }}>
      {(loaded) => (
        <>
          <Events events={loaded} paused={paused} onPause={pause} onNearStart={loadEarlier} />
          <div className="flex min-h-9 shrink-0 items-center gap-3 border-t px-4 text-xs">
            <Status look={paused ? looks.paused : ['dot', 'muted']}>{t(paused ? 'log.paused' : state === 'live' ? 'log.following' : `shell.${state}`)}</Status>
            <ActionButton size="sm" action={paused && { key: 'G', label: t('log.follow'), run: () => pause(false) }} />
          </div>
        </>
      )}
    </Loaded>
  )
}
