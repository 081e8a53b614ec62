import { Ellipsis } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useRef, type ReactNode } from 'react'
import { runAction, useAllowed, type Action, type Actions } from '@/lib/actions'
import { cn } from '@/lib/cn'
import { sentence, t } from '@/lib/words'
import { Kbd } from './badge'
import { Button } from './button'

/** A menu of the allowed actions, or nothing if there are none. children replaces its button. */
export function ActionMenu({ actions, label, children }: { actions: Actions; label?: string; children?: ReactNode }): ReactNode {
  const listed = useAllowed(actions).filter((action) => !action.quiet)
  const chosen = useRef<Action>(undefined)
  if (listed.length === 0) return null
  // The action runs once the menu has gone, so that the two do not compete for the focus.
  function runChosen(): void {
    const action = chosen.current
    chosen.current = undefined
    if (action) queueMicrotask(() => void runAction(action))
  }
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {children ?? (
          <Button variant="ghost" size="icon" aria-label={label ?? t('web.more')}>
            <Ellipsis />
          </Button>
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content data-modal align="end" sideOffset={4} collisionPadding={8} onCloseAutoFocus={runChosen} className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-52 overflow-y-auto rounded-lg border bg-popover p-1 shadow-xl outline-none">
          {listed.map((action) => (
            <DropdownMenu.Item
              key={action.label}
              title={action.unsupported ?? action.held}
              onSelect={() => (chosen.current = action)}
              className={cn('flex h-7 cursor-pointer items-center justify-between gap-6 rounded px-2 outline-none data-highlighted:bg-muted max-md:h-10', action.danger && 'text-bad', (action.unsupported ?? action.held) && 'text-muted-foreground', action.unsupported && 'line-through')}
            >
              {sentence(action.label)}
              {action.key && <span aria-hidden className="max-md:hidden"><Kbd>{action.key}</Kbd></span>}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
