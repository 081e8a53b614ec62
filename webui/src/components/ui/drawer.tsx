import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useActions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { t } from '@/lib/words'
import { Button } from './button'

interface DrawerProps {
  /** Its name for a screen reader. */
  label: string
  header: ReactNode
  onClose: () => void
  className?: string
  children: ReactNode
}

/** A panel at the end of a flex row, which covers the tab on a narrow screen. It is not modal, so keys keep working. */
export function Drawer({ label, header, onClose, className, children }: DrawerProps): ReactNode {
  useActions([{ key: 'esc', label: t('shell.close'), run: onClose }], 'panel')
  return (
    <aside aria-label={label} className={cn('flex min-h-0 shrink-0 flex-col bg-background max-lg:absolute max-lg:inset-0 max-lg:z-20 lg:w-[28rem] lg:border-l', className)}>
      <div className="flex min-h-11 shrink-0 items-center gap-2 border-b pr-2 pl-4">
        <div className="flex min-w-0 flex-1 items-center gap-2">{header}</div>
        <Button variant="ghost" size="icon" aria-label={t('web.close')} onClick={onClose}>
          <X />
        </Button>
      </div>
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto p-4">
        {children}
      </div>
    </aside>
  )
}
