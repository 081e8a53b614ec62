import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { createStore, useStore } from '@/lib/store'
import { t } from '@/lib/words'
import { Button } from './button'
import { looks, Mark } from './mark'

const shown = createStore<{ text: string; failed: boolean } | undefined>(undefined)

/** Says one thing briefly. An error stays up longer. */
export function toast(message: string | Error): void {
  const note = typeof message === 'string' ? { text: message, failed: false } : { text: message.message, failed: true }
  shown.set(note)
  setTimeout(() => shown.get() === note && shown.set(undefined), note.failed ? 15_000 : 5000)
}

export function ToastHost(): ReactNode {
  const note = useStore(shown)
  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-3 top-14 z-60 flex justify-center">
      {note && (
        <div role={note.failed ? 'alert' : 'status'} className="pointer-events-auto flex max-w-xl items-center gap-2 rounded-lg border bg-popover py-1.5 pr-1.5 pl-3 wrap-anywhere shadow-xl">
          {note.failed && <Mark look={looks.failure} />}
          {note.text}
          <Button variant="ghost" size="icon" aria-label={t('web.close')} onClick={() => shown.set(undefined)}>
            <X />
          </Button>
        </div>
      )}
    </div>
  )
}
