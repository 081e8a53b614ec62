import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Meter } from '@/components/ui/page'
import { day, time } from '@/lib/time'
import { joined } from '@/lib/words'
import type { Version } from '../model'
import { t } from '../words'

export function progressOf({ progress }: Version): string {
  return progress.total === 0 ? t('graph.no_tasks') : t('graph.progress', progress.accepted, progress.total)
}

function outlook(version: Version): string {
  const path = version.critical_path ?? []
  // The server may have sent only the start of a long path.
  const steps = version.critical_path_length > 4 ? [...path.slice(0, 3), '…'] : path
  return joined(
    progressOf(version),
    version.due && t('word.due', day(version.due)),
    version.eta && t('word.eta', time(version.eta)),
    path.length > 1 && t('graph.critical', steps.join(' → ')),
  )
}

/** The words of a version's row: its name and goal, then how it stands. */
export function VersionLine({ version }: { version: Version }): ReactNode {
  const { release, progress } = version
  return (
    <div className="flex min-w-0 flex-1 gap-x-3 pr-4 pl-3 whitespace-nowrap max-md:flex-col md:items-center">
      <span className="flex min-w-0 items-center gap-2 md:min-w-40 md:flex-1">
        <span className="max-w-full shrink-0 truncate text-base font-semibold">{version.id}</span>
        {release && <Badge tone="good">{t('graph.released', day(release.at))}</Badge>}
        {!release && version.late && <Badge tone="bad">{t('word.late')}</Badge>}
        <span className="truncate text-muted-foreground">{version.goal}</span>
      </span>
      <span className="truncate text-xs text-muted-foreground">{release ? t('graph.accepted', progress.accepted) : outlook(version)}</span>
      {progress.total > 0 && <Meter share={progress.accepted / progress.total} className="hidden w-20 shrink-0 @2xl:block" />}
    </div>
  )
}
