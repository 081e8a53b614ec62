import { useState } from 'react'
import { useActions } from './actions'
import { withWords } from './words'

const t = withWords({
  'move.down': ['next row', '下一行'],
  'move.up': ['previous row', '上一行'],
  'move.page_down': ['page down', '下一页'],
  'move.page_up': ['page up', '上一页'],
  'move.first': ['first row', '第一行'],
  'move.last': ['last row', '最后一行'],
})

/** Declares the keys that move through a list. move is given a number of rows, infinite for an end. */
export function useMovement(move: (by: number) => void): void {
  const keys = [['down j', 'down', 1], ['up k', 'up', -1], ['pgdown', 'page_down', 15], ['pgup', 'page_up', -15], ['g home', 'first', -Infinity], ['G end', 'last', Infinity]] as const
  useActions(
    keys.map(([key, name, by]) => ({
      key,
      label: t(`move.${name}`),
      quiet: true,
      run: () => {
        // Enter must now open the row, and not whatever was clicked last.
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
        move(by)
      },
    })),
  )
}

/** A selection that follows a row's key. Rows carry it as data-row, so that it can be scrolled to. */
export function useSelection(keys: string[]): [selected: string | undefined, select: (key: string) => void] {
  const [chosen, select] = useState<string>()
  const index = chosen === undefined ? -1 : keys.indexOf(chosen)
  useMovement((by) => {
    const key = keys[Math.min(Math.max(index + by, 0), keys.length - 1)]
    select(key)
    if (key) document.querySelector(`[data-row="${CSS.escape(key)}"]`)?.scrollIntoView({ block: 'nearest' })
  })
  return [keys[index], select]
}
