import { Star } from 'lucide-react'
import { useId, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Badge } from '@/components/ui/badge'
import { looks, Mark } from '@/components/ui/mark'
import { cn } from '@/lib/cn'
import { t } from './words'

interface OptionsProps {
  label: string
  options: Schema['Option'][]
  /** These count from 1. chosen is the server's record, and picked is not yet submitted. */
  recommended?: number
  chosen?: number
  picked?: number
  /** Without it the options can only be read. */
  onPick?: (option: number) => void
}

/** Options side by side, in as many columns as fit. */
export function Options({ label, options, recommended, chosen, picked, onPick }: OptionsProps): ReactNode {
  const name = useId()
  const Box = onPick ? 'label' : 'div'
  return (
    <div role={onPick ? 'radiogroup' : 'group'} aria-label={label} className="grid grid-cols-[repeat(auto-fit,minmax(min(12.5rem,100%),1fr))] gap-2">
      {options.map((option, index) => {
        const number = index + 1
        return (
          <Box key={number} className={cn('flex flex-col gap-1.5 rounded-lg border p-3 wrap-anywhere', onPick && 'cursor-pointer hover:border-faint', number === chosen && 'border-good/50', number === picked && 'border-primary bg-selected hover:border-primary')}>
            <span className="flex gap-2 font-medium">
              {onPick && <input type="radio" name={name} checked={number === picked} className="mt-0.75 size-3.5 shrink-0 accent-primary outline-offset-2" onChange={() => onPick(number)} />}
              <span className="shrink-0 text-muted-foreground tabular-nums">{number}</span>
              <span className="min-w-0">{option.label}</span>
            </span>
            {option.consequence && <span className="whitespace-pre-wrap text-muted-foreground">{option.consequence}</span>}
            <span className="mt-auto flex flex-wrap gap-1.5 pt-1 empty:hidden">
              {number === recommended && <Badge tone="primary"><Star className="size-3 fill-current" />{t('card.recommended')}</Badge>}
              {number === chosen && <Badge tone="good"><Mark look={looks.fact(true)} />{t('card.chosen')}</Badge>}
            </span>
          </Box>
        )
      })}
    </div>
  )
}
