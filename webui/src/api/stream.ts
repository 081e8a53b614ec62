import { useSyncExternalStore } from 'react'
import { createStore } from '@/lib/store'
import { writes, type Schema } from './client'
import { follow, type Signal } from './follow'
import { queryClient, refreshViews } from './queries'

export type Connection = { state: 'connecting' | 'live' } | { state: 'stale'; since: string }

export const connection = createStore<Connection>({ state: 'connecting' })

const replies = createStore<ReadonlyMap<string, Schema['LiveReply']>>(new Map())

/** The text so far of the turn that answers a message, such as M-40. Show it only while the message is in flight. */
export function useLiveReply(message: string | undefined): Schema['LiveReply'] | undefined {
  return useSyncExternalStore(replies.subscribe, () => replies.get().get(message ?? ''))
}

function hear(signal: Signal): void {
  switch (signal.kind) {
    case 'open':
      connection.set({ state: 'live' })
      return refreshViews()
    case 'down':
      if (connection.get().state !== 'stale') connection.set({ state: 'stale', since: new Date().toISOString() })
      return
    case 'reset':
      replies.set(new Map())
      return void queryClient.resetQueries()
    case 'reply':
      return replies.set(new Map(replies.get()).set(signal.reply.message, signal.reply))
    case 'settled':
      // The live text stays up until the stored reply has had time to load in its place.
      return void setTimeout(() => replies.set(new Map([...replies.get()].filter(([id]) => id !== signal.message))), 10_000)
    // After a refusal the views are refused too, which logs the page out.
    case 'refused':
    case 'changed':
      return refreshViews()
  }
}

/** Keeps every view current, until the function that it returns is called. */
export function connect(secret: string): () => void {
  const stop = new AbortController()
  const { signal } = stop
  signal.addEventListener('abort', writes.subscribe(refreshViews))
  connection.set({ state: 'connecting' })
  const alone = (): void => void follow(secret, hear, signal)
  if (typeof SharedWorker === 'undefined') alone()
  else {
    const worker = new SharedWorker(new URL('./stream.worker.ts', import.meta.url), { type: 'module' })
    const leave = (): void => worker.port.postMessage('')
    const join = (): void => worker.port.postMessage(secret)
    worker.onerror = alone
    worker.port.onmessage = (message: MessageEvent<Signal>) => signal.aborted || hear(message.data)
    addEventListener('pagehide', leave, { signal })
    addEventListener('pageshow', join, { signal })
    signal.addEventListener('abort', leave)
    join()
  }
  return () => stop.abort()
}
