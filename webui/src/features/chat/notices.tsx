import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { Dialog } from '@/components/ui/dialog'
import { Loaded } from '@/components/ui/state'
import { moment } from '@/lib/time'
import { actorName, joined, nameOf, sentence } from '@/lib/words'
import { t } from './words'

/** What waits for a session's next wake-up, or in its inbox. */
export function Notices({ session, onClose }: { session: Schema['Session']; onClose: () => void }): ReactNode {
  const notices = useView('/notices', { to: session.id })
  return (
    <Dialog title={t('chat.notices_title', session.name)} onClose={onClose}>
      <Loaded query={notices}>
        {({ items, total }) => (
          <div className="space-y-3 wrap-anywhere">
            {items?.toReversed().map((notice) => (
              <div key={notice.id}>
                <p className="font-medium">{joined(sentence(nameOf('notice', notice.kind)), notice.subject, notice.title)}</p>
                <p className="whitespace-pre-wrap">{notice.text}</p>
                <p className="text-xs text-muted-foreground">{joined(actorName(notice.from), moment(notice.created_at), nameOf('notice_status', notice.status))}</p>
              </div>
            ))}
            {items && total > items.length && <p className="text-muted-foreground">{t('chat.notices_latest', items.length, total)}</p>}
            {total === 0 && <p className="text-muted-foreground">{t('overview.nothing')}</p>}
          </div>
        )}
      </Loaded>
    </Dialog>
  )
}
