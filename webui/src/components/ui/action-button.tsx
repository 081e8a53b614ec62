import type { ReactNode } from 'react'
import { runAction, useAllowed, type Actions } from '@/lib/actions'
import { joined, sentence } from '@/lib/words'
import { Button, type ButtonProps } from './button'

/** An action's button, or nothing if the action is absent or not allowed. children go before its label. */
export function ActionButton({ action, children, ...props }: { action: Actions[number] } & ButtonProps): ReactNode {
  const [allowed] = useAllowed([action])
  if (!allowed) return null
  const label = sentence(allowed.label)
  const iconOnly = props.size === 'icon'
  return (
    <Button variant={allowed.danger ? 'danger' : undefined} aria-label={iconOnly ? label : undefined} title={allowed.unsupported ?? allowed.held ?? joined(label, allowed.key)} onClick={() => void runAction(allowed)} {...props}>
      {children}
      {!iconOnly && label}
    </Button>
  )
}
