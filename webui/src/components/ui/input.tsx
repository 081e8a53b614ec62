import { ChevronDown } from 'lucide-react'
import type { ComponentProps, KeyboardEvent, ReactNode } from 'react'
import { cn } from '@/lib/cn'

// Under 16px, a phone zooms in on focus.
const control = 'w-full min-w-0 rounded-md border bg-background px-2.5 placeholder:text-muted-foreground disabled:opacity-50 max-md:text-[16px]'

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input autoComplete="off" className={cn(control, 'h-8 max-md:h-9', className)} {...props} />
}

/** It grows with its text. */
export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea className={cn(control, 'block field-sizing-content max-h-72 min-h-16 resize-none py-1.5', className)} {...props} />
}

export interface Option {
  value: string
  label: string
}

/** The browser's own select, which a phone shows as its picker. */
export function Select({ className, options, ...props }: ComponentProps<'select'> & { options: Option[] }): ReactNode {
  return (
    <span className={cn('relative block h-8 max-md:h-9', className)}>
      <select className={cn(control, 'h-full appearance-none truncate pr-7')} {...props}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2 text-muted-foreground" />
    </span>
  )
}

/** Whether a key belongs to an input method. Safari ends composing before its Enter, which only the key code shows. */
export function composing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229
}
