import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { cn } from '@/lib/cn'
import { nameOf, sentence } from '@/lib/words'
import { t } from './words'

// How much unchanged text stays on each side of a change, in characters.
const margin = 120

/** Counts the words that both texts start with, and of the rest those that both end with. */
function common(from: string[], to: string[]): [start: number, end: number] {
  const most = Math.min(from.length, to.length)
  let [start, end] = [0, 0]
  while (start < most && from[start] === to[start]) start++
  while (start + end < most && from.at(-1 - end) === to.at(-1 - end)) end++
  return [start, end]
}

// Chinese has no spaces, so each of its characters is a word.
function words(text: string): string[] {
  return text.match(/\w+|[^\w]/gu) ?? []
}

function Side({ parts, start, end, added }: { parts: string[]; start: number; end: number; added: boolean }): ReactNode {
  if (parts.length === 0) return null
  const [head, changed, tail] = [parts.slice(0, start).join(''), parts.slice(start, parts.length - end).join(''), parts.slice(parts.length - end).join('')]
  const Changed = added ? 'ins' : 'del'
  return (
    <p className={cn('flex gap-2 px-2 py-1', added ? 'bg-good/8' : 'bg-bad/8')}>
      <span role="img" aria-label={t(added ? 'cards.after' : 'cards.before')} className={cn('w-2 shrink-0 font-mono select-none', added ? 'text-good' : 'text-bad')}>{added ? '+' : '−'}</span>
      <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">
        {head.length > margin ? `…${head.slice(-margin)}` : head}
        <Changed className={cn('rounded-xs no-underline', added ? 'bg-good/25' : 'bg-bad/20')}>{changed}</Changed>
        {tail.length > margin ? `${tail.slice(0, margin)}…` : tail}
      </span>
    </p>
  )
}

/** The fields that a revision changed, before and after, with the words that differ marked. */
export function Changes({ changes }: { changes: Schema['CardChange'][] | null }): ReactNode {
  return changes?.map(({ field, number, from, to }) => {
    const [before, after] = [words(from), words(to)]
    const [start, end] = common(before, after)
    return (
      <div key={`${field}${number}`} className="overflow-hidden rounded-md border bg-background text-xs leading-5">
        <p className="border-b px-2 py-0.5 text-muted-foreground">{sentence(nameOf('card', field))} {number}</p>
        <Side parts={before} start={start} end={end} added={false} />
        <Side parts={after} start={start} end={end} added />
      </div>
    )
  })
}

export function ChangesSince({ card, revision }: { card: Schema['DecisionDetail']; revision: number }): ReactNode {
  return card.revisions?.filter(({ number }) => number > revision).map(({ number, changes }) => <Changes key={number} changes={changes} />)
}
