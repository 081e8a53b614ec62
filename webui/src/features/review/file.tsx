import { ChevronRight } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { cn } from '@/lib/cn'
import { visible } from '@/lib/visible'
import { readPatch, type PatchLine } from './patch'
import { t } from './words'

export function Tally({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="shrink-0 space-x-1.5 font-mono text-xs">
      <span title={t('review.added')} className={added ? 'text-good' : 'text-muted-foreground'}>+{added}</span>
      <span title={t('review.removed')} className={removed ? 'text-bad' : 'text-muted-foreground'}>−{removed}</span>
    </span>
  )
}

/** One file of a diff, under a heading that stays in view. A folded one has no lines in the DOM. */
export const ChangedFile = memo(function ChangedFile({ file, unfolded }: { file: Schema['DiffFile']; unfolded: boolean }): ReactNode {
  const [open, setOpen] = useState(unfolded)
  const remark = file.cut ? t('review.cut') : !file.patch && t(file.binary ? 'review.binary' : 'review.no_lines')
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)} className="group scroll-mt-2 overflow-clip rounded-lg border">
      <summary className="sticky top-0 z-10 flex min-h-8 items-center gap-2 bg-surface pr-3 pl-2 -outline-offset-2 group-open:border-b">
        <ChevronRight className="size-3.5 shrink-0 text-muted-foreground group-open:rotate-90" />
        <span className="min-w-0 flex-1 py-1 font-mono text-xs wrap-anywhere">{visible(file.from ? `${file.from} → ${file.path}` : file.path)}</span>
        {!file.binary && <Tally added={file.added} removed={file.removed} />}
      </summary>
      {open && file.patch && (
        <div className="font-mono text-xs leading-5 [tab-size:4]">
          {readPatch(file.patch).map((line, index) => <Line key={index} line={line} />)}
        </div>
      )}
      {remark && <p className={cn('px-3 py-2 text-xs', file.cut ? 'text-warn' : 'text-muted-foreground')}>{remark}</p>}
    </details>
  )
})

const number = 'w-11 shrink-0 pr-2 text-right text-muted-foreground select-none'

function Line({ line }: { line: PatchLine }): ReactNode {
  // A carriage return is marked, or a change of line ends would look like no change.
  const text = visible(line.text.replace(/\r$/, '␍'))
  if (line.kind === 'note') return <div className="bg-primary/5 py-0.5 pr-3 pl-3 wrap-anywhere text-muted-foreground md:pl-26">{text}</div>
  const Content = ({ added: 'ins', removed: 'del', kept: 'span' } as const)[line.kind]
  return (
    <div className={cn('flex', line.kind === 'added' && 'bg-good/8', line.kind === 'removed' && 'bg-bad/8')}>
      <span className={cn(number, 'max-md:hidden')}>{line.old}</span>
      <span className={number}>{line.new}</span>
      <span className={cn('w-4 shrink-0 select-none', line.kind === 'added' ? 'text-good' : 'text-bad')}>{{ added: '+', removed: '−', kept: '' }[line.kind]}</span>
      <Content className="min-w-0 flex-1 pr-3 wrap-anywhere whitespace-pre-wrap no-underline">{text}</Content>
    </div>
  )
}
