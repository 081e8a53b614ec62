import type { ReactNode } from 'react'

/** One of wb's own sentences, whose commands are written between backticks. */
export function Phrase({ children }: { children: string }): ReactNode {
  return children.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index} className="inline-block rounded bg-muted px-1 text-xs wrap-anywhere">{part}</code> : part))
}
