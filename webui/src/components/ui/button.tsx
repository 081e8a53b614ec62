import { cva, type VariantProps } from 'class-variance-authority'
import { Slot } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from '@/lib/cn'

const variants = cva(
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap select-none disabled:opacity-50 [&>svg]:size-3.5 [&>svg]:shrink-0',
  {
    variants: {
      variant: {
        primary: 'bg-primary text-primary-foreground outline-offset-2 hover:bg-primary/90',
        outline: 'border bg-popover shadow-xs hover:bg-muted aria-pressed:bg-selected',
        ghost: 'text-muted-foreground hover:bg-muted hover:text-foreground aria-pressed:bg-muted aria-pressed:text-foreground',
        danger: 'border border-bad/30 text-bad hover:bg-bad/5',
      },
      size: { sm: 'h-6 px-2 text-xs max-md:h-8', md: 'h-7 px-2.5 max-md:h-9', lg: 'h-9 px-4', icon: 'size-7 max-md:size-9' },
    },
    defaultVariants: { variant: 'outline', size: 'md' },
  },
)

export type ButtonProps = ComponentProps<'button'> & VariantProps<typeof variants> & { asChild?: boolean }

export function Button({ className, variant, size, asChild, ...props }: ButtonProps): ReactNode {
  const classes = cn(variants({ variant, size }), className)
  return asChild ? <Slot.Root className={classes} {...props} /> : <button type="button" className={classes} {...props} />
}
