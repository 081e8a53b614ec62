import { currentActions, runAction } from '@/lib/actions'

const names: Record<string, string> = {
  ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right', PageUp: 'pgup', PageDown: 'pgdown', Escape: 'esc', ' ': 'space',
}

function nameOf(event: KeyboardEvent): string {
  const key = names[event.key] ?? (event.key.length === 1 ? event.key : event.key.toLowerCase())
  // AltGr types a character, and reports itself as ctrl and alt.
  if (event.getModifierState('AltGraph')) return key
  return `${event.ctrlKey || event.metaKey ? 'ctrl+' : ''}${event.altKey ? 'alt+' : ''}${key}`
}

/** Runs the action that a key stands for, unless the key is a dialog's, a field's or a focused control's. */
export function dispatchKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || document.querySelector('[data-modal]')) return
  const key = nameOf(event)
  const target = event.target instanceof HTMLElement ? event.target : document.body
  if (target.matches('input:not([type=checkbox], [type=radio]), textarea, select')) {
    if (key === 'esc') return target.blur()
    if (!key.startsWith('ctrl+') || /^ctrl\+[acvxyz]$/.test(key)) return
  }
  if (/^(enter|space)$/.test(key) && target.matches('a, button, summary, input')) return
  if (/^(up|down|left|right)$/.test(key) && target.matches('input')) return
  const action = currentActions().find((candidate) => candidate.key?.split(' ').includes(key))
  if (!action || (event.repeat && action.writes)) return
  event.preventDefault()
  void runAction(action)
}
