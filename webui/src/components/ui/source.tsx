import type { ReactNode } from 'react'
import { cn } from '@/lib/cn'
import { visible } from '@/lib/visible'

interface SourceProps {
  label: string
  text: string
  /** The numbers of lines that are at fault. */
  faults?: number[]
  /** Makes it an editor. */
  onChange?: (text: string) => void
  autoFocus?: boolean
}

// Past this many lines a text is one block with no numbers, since an element for each would be slow.
const mostNumbered = 5000

const wrapped = 'pr-3 pl-14 wrap-anywhere whitespace-pre-wrap'

/** A text exactly as it is, with line numbers. The editor is a plain field laid over the same lines, so the numbers follow its wrapping. */
export function Source({ label, text, faults, onChange, autoFocus }: SourceProps): ReactNode {
  const lines = (onChange ? text : text.replace(/\r?\n$/, '')).split(/\r?\n/).map((line) => (onChange ? line : visible(line)))
  const numbered = lines.length <= mostNumbered
  return (
    <div role={onChange ? undefined : 'group'} aria-label={onChange ? undefined : label} className={cn('relative py-2 font-mono text-xs leading-5 [tab-size:4]', onChange && 'min-h-32 max-md:text-[16px]')}>
      <div aria-hidden={!!onChange} className={cn(onChange && 'text-transparent')}>
        {(numbered ? lines : [`${lines.join('\n')}\n`]).map((line, index) => (
          <div
            key={index}
            data-line={numbered ? index + 1 : undefined}
            data-fault={faults?.includes(index + 1) || undefined}
            className={cn(wrapped, 'relative min-h-5 before:absolute before:left-0 before:w-10 before:text-right before:text-xs before:leading-5 before:text-muted-foreground before:content-[attr(data-line)] data-fault:bg-bad/10 data-fault:before:font-bold data-fault:before:text-bad')}
          >
            {line}
          </div>
        ))}
      </div>
      {onChange && (
        <textarea
          aria-label={label} value={text} autoFocus={autoFocus} spellCheck={false} autoCapitalize="off" onChange={(event) => onChange(event.target.value)}
          className={cn(wrapped, 'absolute inset-0 size-full resize-none overflow-hidden py-2 outline-none')}
        />
      )}
    </div>
  )
}

/** A frame for a Source or a diff, with its name along the top. */
export function Sheet({ title, controls, children }: { title: ReactNode; controls?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border bg-background has-[textarea:focus]:border-primary">
      <div className="flex min-h-8 items-center gap-2 border-b bg-surface pr-1 pl-3">
        <span className="min-w-0 flex-1 font-mono text-xs wrap-anywhere">{title}</span>
        {controls}
      </div>
      {children}
    </div>
  )
}
