import { useState } from 'react'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'

const pageSize = 30

/** The latest messages of a session, oldest first. */
export interface History {
  query: { data: Schema['Message'][] | undefined; error: Error | null; refetch: () => unknown }
  /** Present if there are earlier ones. */
  loadEarlier?: () => void
}

export function useHistory(session: string | undefined): History {
  const [limit, setLimit] = useState(pageSize)
  const { data, error, refetch } = useView('/sessions/{id}/history', { id: session ?? '', limit }, { keepPrevious: true, enabled: !!session })
  const items = data && (data.items ?? [])
  return { query: { data: items, error, refetch }, loadEarlier: data?.next ? () => setLimit((items?.length ?? 0) + pageSize) : undefined }
}

export function inFlight(message: Schema['Message']): boolean {
  return message.status === 'sending' || message.status === 'delivered'
}
