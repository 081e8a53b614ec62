import { File as FileIcon, Folder as FolderIcon, FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import type { Schema } from '@/api/client'
import { Empty } from '@/components/ui/state'
import { useActions } from '@/lib/actions'
import { bytes } from '@/lib/amounts'
import { cn } from '@/lib/cn'
import { filePath, navigate } from '@/lib/paths'
import { useSelection } from '@/lib/selection'
import { time } from '@/lib/time'
import { visible } from '@/lib/visible'
import { joined, t } from '@/lib/words'

const row = 'flex h-8 items-center gap-2 px-3 whitespace-nowrap max-md:h-10'

export function Folder({ session, folder }: { session: string; folder: Schema['File'] }): ReactNode {
  const entries = folder.entries ?? []
  const [selected] = useSelection(entries.filter(({ why }) => !why).map(({ path }) => path))
  useActions([selected && { key: 'enter', label: t('shell.open'), run: () => navigate(filePath(session, selected)) }])
  if (entries.length === 0) return <Empty icon={<FolderOpen />} title={t('files.empty_folder')} />
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-4xl space-y-2 p-4">
        <ul className="divide-y overflow-hidden rounded-lg border">
          {entries.map((entry) => (
            <li key={entry.path} data-row={entry.path}>
              {entry.why ? (
                <span title={entry.why} className={cn(row, 'text-muted-foreground')}><Entry entry={entry} /></span>
              ) : (
                <Link href={filePath(session, entry.path)} className={cn(row, entry.path === selected ? 'bg-selected' : 'hover:bg-surface')}><Entry entry={entry} /></Link>
              )}
            </li>
          ))}
        </ul>
        {(folder.entries_total ?? 0) > entries.length && <p className="text-xs text-muted-foreground">{t('overview.first', entries.length, folder.entries_total ?? 0)}</p>}
      </div>
    </div>
  )
}

function Entry({ entry }: { entry: Schema['FileEntry'] }): ReactNode {
  const Icon = entry.folder ? FolderIcon : FileIcon
  return (
    <>
      <Icon className={cn('size-3.5 shrink-0', entry.folder && !entry.why ? 'text-primary' : 'text-muted-foreground')} />
      <span className="truncate">{visible(entry.name)}</span>
      <span className="w-0 flex-1 truncate text-xs text-muted-foreground">{joined(entry.link && t('files.link'), entry.why)}</span>
      <span className="text-xs text-muted-foreground tabular-nums">{!entry.folder && !entry.why && bytes(entry.size)}</span>
      <span className="min-w-14 text-right text-xs text-muted-foreground tabular-nums">{entry.modified_at && time(entry.modified_at)}</span>
    </>
  )
}
