import type { Schema } from './client'

/** What the event stream tells a page. */
export type Signal =
  | { kind: 'open' | 'changed' | 'down' | 'refused' | 'reset' }
  | { kind: 'reply'; reply: Schema['LiveReply'] }
  | { kind: 'settled'; message: string }

// The server sends a comment every 15 seconds, so this much silence is a dead connection.
const longestSilence = 40_000

/** Follows the event stream until stopped, resuming from the last event after any break. */
export async function follow(secret: string, tell: (signal: Signal) => void, stop: AbortSignal): Promise<void> {
  let position = ''
  for (let failures = 0; !stop.aborted; failures++) {
    const attempt = new AbortController()
    const abort = (): void => attempt.abort()
    stop.addEventListener('abort', abort)
    let watchdog = setTimeout(abort, longestSilence)
    try {
      const headers = { 'Wb-Browser': secret, ...(position && { 'Last-Event-ID': position }) }
      const response = await fetch('/api/v1/events/stream', { headers, signal: attempt.signal })
      if (response.status === 401) return tell({ kind: 'refused' })
      if (!response.ok || !response.body) throw new Error(response.statusText)
      position = response.headers.get('Wb-Position') ?? position
      failures = 0
      tell({ kind: 'open' })
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
      for (let rest = '', chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        clearTimeout(watchdog)
        watchdog = setTimeout(abort, longestSilence)
        const frames = (rest + chunk.value).split('\n\n')
        rest = frames.pop() ?? ''
        position = relay(frames, tell) ?? position
      }
    } catch {
      // Every failure has the same remedy.
    } finally {
      clearTimeout(watchdog)
      stop.removeEventListener('abort', abort)
      abort()
    }
    if (stop.aborted) return
    tell({ kind: 'down' })
    await new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, 3000)))
  }
}

/** Tells of some frames, and gives the last id among them. */
function relay(frames: string[], tell: (signal: Signal) => void): string | undefined {
  let position: string | undefined
  for (const frame of frames) {
    const field = (name: string): string | undefined => frame.split('\n').find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2)
    const [type, data] = [field('event'), field('data')]
    position = field('id') ?? position
    if (type === 'reset') tell({ kind: 'reset' })
    else if (type === 'live' && data) tell({ kind: 'reply', reply: JSON.parse(data) as Schema['LiveReply'] })
    else if (!type && data) {
      const event = JSON.parse(data) as Schema['Event']
      if (/^message\.(answered|failed|cancelled)$/.test(event.kind)) tell({ kind: 'settled', message: event.subject })
    }
  }
  if (position) tell({ kind: 'changed' })
  return position
}
