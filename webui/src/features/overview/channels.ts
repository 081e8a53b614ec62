import { post, type Schema } from '@/api/client'
import { openForm } from '@/components/ui/form'
import { looks } from '@/components/ui/mark'
import type { Action } from '@/lib/actions'
import { moment } from '@/lib/time'
import { joined, nameOf, t } from '@/lib/words'
import type { Row } from './row'

export function channelRow({ id, status, format, waiting, worked_at: workedAt, why }: Schema['Channel']): Row {
  const state = nameOf('channels.status', status)
  const detail = joined(why, waiting > 0 && t('channels.waiting', waiting), workedAt && t('channels.worked', moment(workedAt)))
  return {
    key: `channel ${id}`, look: looks.channel(status), name: id, title: format === id ? '' : (format ?? ''), state, detail, compact: !why,
    opens: () => openForm({ title: id, note: joined(state, detail) }),
  }
}

/** A test reaches other people, so it asks first. */
export function testChannelsAction(): Action {
  const title = t('channels.title')
  async function submit(): Promise<void> {
    const { items } = await post('/channels/test', {})
    openForm({ title, note: items?.map(({ id, status, why }) => joined(id, nameOf('channels.status', status), why)).join('\n') })
  }
  return { label: t('channels.test'), writes: true, run: () => openForm({ title, verb: t('channels.test'), submit }) }
}
