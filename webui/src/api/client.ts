import type { components, paths } from '@/generated/schema'
import { storedValue } from '@/lib/preferences'
import { createStore } from '@/lib/store'
import { t } from '@/lib/words'

/** The API's types by their Go names: Schema['Task']. */
export type Schema = components['schemas']

type Method = 'get' | 'post' | 'patch' | 'put'
type Json<T> = { content: { 'application/json': T } }
type Fields<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T> extends Record<string, never> ? unknown : NonNullable<T>

export type Path<M extends Method> = { [P in keyof paths]: paths[P][M] extends { responses: unknown } ? P : never }[keyof paths]

/** An input is flat, as in Go: id goes into the path, and the rest into the query or the body. */
export type Input<M extends Method, P extends keyof paths> = paths[P][M] extends { parameters: { path?: infer Id; query?: infer Query }; requestBody?: infer Body }
  ? object & Fields<Id> & Fields<Query> & (NonNullable<Body> extends Json<infer B> ? Fields<B> : unknown)
  : never

export type Output<M extends Method, P extends keyof paths> = paths[P][M] extends { responses: { 200: Json<infer Out> } } ? Out : never

/** The server's refusal. Its code is `unreachable` if there was no answer. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

/** The half of the login that only this origin can read; empty when logged out. It is not a token. */
export const loginSecret = storedValue<string>('wb.login', () => '')

/** Counts the writes that the server has answered. */
export const writes = createStore(0)

async function request(url: string, init: RequestInit): Promise<Response> {
  const secret = loginSecret.get()
  const response = await fetch(url, { ...init, headers: { ...init.headers, 'Wb-Browser': secret } }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new Refusal('unreachable', t('web.unreachable'))
  })
  if (response.ok) return response
  if (response.status === 401 && secret === loginSecret.get()) loginSecret.set('')
  const refusal = await json<Schema['Error']>(response)
  throw new Refusal(refusal.code, refusal.message)
}

async function json<T>(response: Response): Promise<T> {
  try {
    return (await response.json()) as T
  } catch {
    throw new Refusal('unreachable', t('web.unreachable'))
  }
}

function locate(path: string, input: object): [url: string, fields: Record<string, unknown>] {
  const { id, ...rest } = input as Record<string, unknown>
  if (!path.includes('{id}')) return [`/api/v1${path}`, { ...input }]
  return [`/api/v1${path.replace('{id}', encodeURIComponent(String(id)))}`, rest]
}

export async function get<P extends Path<'get'>>(path: P, input: Input<'get', P>, signal?: AbortSignal): Promise<Output<'get', P>> {
  const [url, fields] = locate(path, input)
  const query = new URLSearchParams()
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) if (value != null && value !== '') query.append(name, String(value))
  }
  return json(await request(query.size ? `${url}?${query}` : url, { signal }))
}

// The idempotency keys of writes that have had no answer, so that sending one again counts once.
const unanswered = new Map<string, string>()

// crypto.randomUUID is missing on plain HTTP, which is how a LAN is reached.
function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('')
}

function writer<M extends Method>(method: M) {
  return async <P extends Path<M>>(path: P, input: Input<M, P>): Promise<Output<M, P>> => {
    const [url, fields] = locate(path, input)
    const body = JSON.stringify(fields)
    const identity = `${method} ${url} ${body}`
    const key = unanswered.get(identity) ?? newKey()
    unanswered.set(identity, key)
    try {
      const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': key }
      const output = await json<Output<M, P>>(await request(url, { method: method.toUpperCase(), headers, body }))
      unanswered.delete(identity)
      return output
    } catch (error) {
      if (error instanceof Refusal && error.code !== 'unreachable') unanswered.delete(identity)
      throw error
    } finally {
      writes.set(writes.get() + 1)
    }
  }
}

export const post = writer('post')
export const patch = writer('patch')
export const put = writer('put')

/** Gives the file as a message or a report names it. A refusal names it too, since several may go at once. */
export async function upload(file: File): Promise<Schema['Attachment']> {
  const response = await request('/api/v1/uploads', { method: 'POST', body: file }).catch((refusal: Refusal) => {
    throw new Refusal(refusal.code, `${file.name}: ${refusal.message}`)
  })
  return { id: (await json<Schema['Attachment']>(response)).id, name: file.name }
}

export async function download(id: string): Promise<Blob> {
  return (await request(`/api/v1/uploads/${encodeURIComponent(id)}`, {})).blob()
}

/** Hands an attachment to the browser as a download, which it never opens as a page. */
export async function saveAttachment(file: Schema['Attachment']): Promise<void> {
  const href = URL.createObjectURL(await download(file.id))
  Object.assign(document.createElement('a'), { href, download: file.name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export async function logIn(credential: string): Promise<void> {
  const { secret } = await json<{ secret: string }>(await request('/web/login', { method: 'POST', body: JSON.stringify({ credential }) }))
  loginSecret.set(secret)
}

export async function logOut(): Promise<void> {
  await request('/web/logout', { method: 'POST' })
  loginSecret.set('')
}
