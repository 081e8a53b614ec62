import { FileDiff } from 'lucide-react'
import { useRef, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { Callout } from '@/components/ui/callout'
import { Code } from '@/components/ui/facts'
import { looks, Mark } from '@/components/ui/mark'
import { Empty } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { shortCommit } from '@/lib/commit'
import { visible } from '@/lib/visible'
import { ChangedFile, Tally } from './file'
import { t } from './words'

type File = Schema['DiffFile']

// Files start unfolded while they fit in this many characters of patch, so that a huge diff opens at once.
const unfoldedAtFirst = 100_000

export function Diff({ diff }: { diff: Schema['Diff'] | undefined }): ReactNode {
  if (!diff) return <Empty icon={<FileDiff />} title={t('review.diff')} text={t('review.no_commit')} />
  if (diff.status === 'reading') return <Empty icon={<Mark look={looks.run('running')} />} title={t('review.diff_reading')} text={diff.why} />
  if (diff.status === 'unavailable') return <Empty icon={<Mark look={looks.warning} />} title={t('review.diff_unavailable')} text={diff.why} />
  return <Files key={diff.commit} diff={diff} files={diff.files ?? []} />
}

function Files({ diff, files }: { diff: Schema['Diff']; files: File[] }): ReactNode {
  const pane = useRef<HTMLDivElement>(null)
  function step(by: 1 | -1): void {
    const all = [...(pane.current?.querySelectorAll('details') ?? [])]
    const next = all[all.findIndex((file) => file.contains(document.activeElement)) + by]
    next?.scrollIntoView({ block: 'start' })
    next?.querySelector('summary')?.focus({ preventScroll: true })
  }
  const scroll = (top: number) => (): void => pane.current?.scrollBy({ top })
  useActions([
    files.length > 0 && { key: 'n', label: t('review.next_file'), run: () => step(1) },
    files.length > 0 && { key: 'p', label: t('review.previous_file'), run: () => step(-1) },
    { key: 'down j', label: t('review.down'), quiet: true, run: scroll(80) },
    { key: 'up k', label: t('review.up'), quiet: true, run: scroll(-80) },
  ])

  let room = unfoldedAtFirst
  const fits = ({ patch }: File): boolean => patch.length <= room && (room -= patch.length) >= 0
  const sum = (count: (file: File) => number): number => files.reduce((total, file) => total + count(file), 0)
  return (
    <div ref={pane} role="region" aria-label={t('review.diff')} tabIndex={0} className="relative min-w-0 flex-1 lg:overflow-y-auto">
      <div className="space-y-3 p-4">
        <div className="flex min-h-7 flex-wrap items-center gap-x-3">
          <h2 className="font-semibold">{t.count('review.files', diff.files_total)}</h2>
          <Tally added={sum((file) => file.added)} removed={sum((file) => file.removed)} />
          <span className="ml-auto text-muted-foreground"><Code>{[diff.base, diff.commit].filter(Boolean).map(shortCommit).join(' → ')}</Code></span>
        </div>
        {!!diff.uncommitted?.length && <Callout title={t('review.uncommitted', visible(diff.uncommitted.join(', ')))} />}
        {files.length === 0 && <p className="text-muted-foreground">{t('review.no_change')}</p>}
        {files.map((file) => <ChangedFile key={file.path} file={file} unfolded={fits(file)} />)}
        {diff.files_total > files.length && <Callout title={t.count('review.more_files', diff.files_total - files.length)} />}
      </div>
    </div>
  )
}
