import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { looks, Mark, toneText } from '@/components/ui/mark'
import { nameOf } from '@/lib/words'
import { hasContent, useDraft } from './drafts'
import { SplitRow } from '@/components/ui/split'
import { factsOf, stateOf } from './state'
import { t } from './words'

export function SessionRow({ session, selected }: { session: Schema['Session']; selected: boolean }): ReactNode {
  const drafted = hasContent(useDraft(session.id)) && !selected
  const [look, state] = stateOf(session)
  return (
    <SplitRow href={`/chat/${session.id}`} selected={selected}>
      <span className="flex items-center gap-2">
        <Mark look={look} />
        <span className="min-w-0 flex-1 truncate font-medium">{session.name}</span>
        {drafted && <span className="text-xs text-warn">{t('chat.draft')}</span>}
        {session.role !== 'executor' && <span className="text-xs text-muted-foreground">{nameOf('role', session.role)}</span>}
      </span>
      <span className="flex items-center gap-2 pl-5.5 text-xs">
        <span className={`truncate ${toneText[look[1]]}`}>{state}</span>
        {session.queued > 0 && <span className="shrink-0 text-warn">{session.queued} {t('message.queued')}</span>}
        <span className="ml-auto flex">
          {factsOf(session).map(({ holds, words }) => (
            <span key={words} role="img" aria-label={words} title={words}>
              <Mark look={looks.fact(holds)} className="size-3" />
            </span>
          ))}
        </span>
      </span>
    </SplitRow>
  )
}
