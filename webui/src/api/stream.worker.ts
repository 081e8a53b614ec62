// A browser opens at most six connections to one HTTP/1 server, so its tabs share one stream here.
import { follow, type Signal } from './follow'

const pages = new Set<MessagePort>()
let current: { secret: string; stop: AbortController } | undefined
let state: Signal | undefined

function tell(signal: Signal): void {
  if (signal.kind === 'open' || signal.kind === 'down' || signal.kind === 'refused') state = signal
  for (const page of pages) page.postMessage(signal)
}

// A page sends its login's secret to join, and an empty one to leave.
function hear(page: MessagePort, secret: string): void {
  if (secret) pages.add(page)
  else pages.delete(page)
  if (current && (pages.size === 0 || (secret && secret !== current.secret))) {
    current.stop.abort()
    current = state = undefined
  }
  if (!secret) return
  if (state) page.postMessage(state)
  if (current) return
  current = { secret, stop: new AbortController() }
  void follow(secret, tell, current.stop.signal)
}

addEventListener('connect', (event) => {
  for (const page of (event as MessageEvent).ports) page.onmessage = (message: MessageEvent<string>) => hear(page, message.data)
})
