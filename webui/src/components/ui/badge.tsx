import type { ComponentProps, ReactNode } from 'react'
import { cn } from '@/lib/cn'
import { toneText, type Tone } from './mark'

export function Badge({ tone = 'muted', className, ...props }: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  const look = 'inline-flex h-5 shrink-0 items-center gap-1 rounded-full border border-current/25 px-2 text-xs whitespace-nowrap'
  return <span className={cn(look, toneText[tone], className)} {...props} />
}

/** Shows the first of an action's keys. */
export function Kbd({ children, className }: { children: string; className?: string }): ReactNode {
  const key = children.split(' ')[0] ?? ''
  const arrows: Record<string, string> = { up: '↑', down: '↓', left: '←', right: '→' }
  const look = 'inline-flex h-4.5 min-w-4.5 shrink-0 items-center justify-center rounded border bg-background px-1 font-sans text-[11px] font-normal text-muted-foreground'
  return <kbd className={cn(look, className)}>{arrows[key] ?? key}</kbd>
}
