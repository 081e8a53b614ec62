import type { ReactNode } from 'react'
import { Mark, type Look } from './mark'

/** A mark, and text that hangs beside it. */
export function Line({ look, children }: { look: Look; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-2 py-0.5">
      <Mark look={look} className="mt-0.75" />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  )
}
