import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { looks, Mark, Status, type Look } from '@/components/ui/mark'
import { nameOf } from '@/lib/words'
import type { TaskBrief } from './model'
import { t } from './words'

const imported = 'imported_unverified'

/** A task's flags, less the mark of imported work, which is its proof and no warning. */
export function warningsOf({ flags }: Pick<TaskBrief, 'flags'>): string[] {
  return flags?.filter((flag) => flag !== imported) ?? []
}

/** What wb itself has seen of a task's work, in full and in a word. */
export function proofOf({ proof, flags }: Pick<TaskBrief, 'proof' | 'flags'>): { look: Look; words: string; word: string } | undefined {
  if (flags?.includes(imported)) return { look: ['question', 'muted'], words: t('tasks.imported'), word: t('graph.imported') }
  return proof && { look: looks.proof(proof), words: nameOf('proof', proof), word: nameOf('graph.proof', proof) }
}

/** A proof with no frame, for the end of a row, where those of many rows make a column. It is terse in a narrow list. */
export function ProofNote({ task }: { task: TaskBrief }): ReactNode {
  const proof = proofOf(task)
  if (!proof) return null
  return (
    <span title={proof.words} className="ml-auto flex shrink-0 text-xs max-md:hidden">
      <Status look={proof.look} className="flex-row-reverse">
        <span className="@max-3xl:hidden">{proof.words}</span>
        <span className="@3xl:hidden">{proof.word}</span>
      </Status>
    </span>
  )
}

export function ProofBadge({ task, terse }: { task: Pick<TaskBrief, 'proof' | 'flags'>; terse?: boolean }): ReactNode {
  const proof = proofOf(task)
  return proof && <Badge tone={proof.look[1]} title={proof.words}><Mark look={proof.look} className="size-3" />{terse ? proof.word : proof.words}</Badge>
}
