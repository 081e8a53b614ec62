import { keepPreviousData, QueryClient, useQuery, type Query, type UseQueryResult } from '@tanstack/react-query'
import { get, type Input, type Output, type Path, type Schema } from './client'

// Nothing goes stale by itself, and the browser's idea of being online says nothing about a LAN:
// the event stream decides both.
export const queryClient = new QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: 'always' } },
})

interface ViewOptions {
  enabled?: boolean
  /** Shows the last input's data while a new input's loads. */
  keepPrevious?: boolean
  /** For live values, which have no events: fetches this often, in milliseconds, while the page is visible. */
  poll?: number
  /** For what a bridge must be asked: fetches when it is shown or the window is returned to, and not after events. */
  onDemand?: boolean
}

/** Reads a view, and keeps it current. */
export function useView<P extends Path<'get'>>(path: P, input: Input<'get', P>, options: ViewOptions = {}): UseQueryResult<Output<'get', P>> {
  return useQuery<Output<'get', P>>({
    queryKey: [path, input],
    queryFn: ({ signal }) => get(path, input, signal),
    enabled: options.enabled,
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
    refetchInterval: options.poll,
    staleTime: options.onDemand ? 0 : (options.poll ?? Infinity),
    meta: { live: !options.poll && !options.onDemand },
  })
}

/** The workbench's state. It has loaded before any tab renders. */
export function useStatus(): Schema['Status'] | undefined {
  return useView('/status', {}).data
}

export function useCanWrite(): boolean {
  const { data } = useQuery({ queryKey: ['/status', {}], queryFn: ({ signal }) => get('/status', {}, signal), select: (status) => status.caller.kind })
  return data === 'owner'
}

const owed = new Set<Query>()
let resting = false

/** Has every query fetched again, at most four times a second, but those with `meta: { live: false }`. */
export function refreshViews(): void {
  for (const query of queryClient.getQueryCache().getAll()) if (query.meta?.live !== false) owed.add(query)
  if (!resting) settle()
}

// A fetch under way may have read before the change, and cancelling it could starve a slow view.
// So its query stays owed until it has ended.
function settle(): void {
  resting = owed.size > 0
  if (!resting) return
  const due = new Set([...owed].filter((query) => query.state.fetchStatus === 'idle'))
  for (const query of due) owed.delete(query)
  void queryClient.invalidateQueries({ predicate: (query) => due.has(query) })
  setTimeout(settle, document.hidden ? 2000 : 250)
}
