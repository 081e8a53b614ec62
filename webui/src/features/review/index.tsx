import { FileDiff } from 'lucide-react'
import type { ReactNode } from 'react'
import { useParams } from 'wouter'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { looks, Status } from '@/components/ui/mark'
import { ActionMenu } from '@/components/ui/menu'
import { Toolbar } from '@/components/ui/page'
import { Back } from '@/components/ui/split'
import { Empty, Loaded } from '@/components/ui/state'
import { useChoices } from '@/features/tasks/forms/choices'
import { ProofBadge } from '@/features/tasks/proof'
import { verbAction } from '@/features/tasks/verbs'
import { standing } from '@/features/tasks/words'
import { useActions } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { sentence } from '@/lib/words'
import { Diff } from './diff'
import { Evidence } from './evidence'
import { t } from './words'

export default function Review(): ReactNode {
  const { id } = useParams<{ id: string }>()
  useActions([{ key: 'esc', label: t('review.back'), run: () => navigate(`/tasks/${id}`) }])
  return <Loaded query={useView('/tasks/{id}/review', { id })}>{(review) => <Report key={review.id} review={review} />}</Loaded>
}

function Report({ review }: { review: Schema['Review'] }): ReactNode {
  const choices = useChoices()
  const verbs = useActions((['accept', 'reject', 'verify', 'override'] as const).map((verb) => verbAction(verb, review.verbs, () => review, choices)), 'panel')
  // Overriding is kept out of the way of work that can simply be accepted.
  const shown = verbs.filter((verb) => !verb.quiet && !(verb.danger && (review.intent || review.verbs?.includes('accept'))))
  return (
    <>
      <Toolbar className="gap-x-3">
        <div className="flex min-w-0 items-center gap-2 max-md:w-full">
          <Back href={`/tasks/${review.id}`} label={sentence(t('review.back'))} always />
          <span className="shrink-0 text-muted-foreground tabular-nums">{review.id}</span>
          <h2 title={review.title} className="max-w-lg truncate font-semibold">{review.title}</h2>
        </div>
        <Status look={looks.task(review.status, review.ready)} className="text-xs">{standing({ ...review, eta: undefined })}</Status>
        <ProofBadge task={review} />
        <div className="flex flex-wrap gap-2 empty:hidden max-md:w-full md:ml-auto md:flex-row-reverse">
          {shown.map((verb) => <ActionButton key={verb.key} action={verb} {...(verb.key === 'a' && { variant: 'primary' })} />)}
          <ActionMenu actions={verbs.filter((verb) => !shown.includes(verb))} />
        </div>
      </Toolbar>
      {review.report ? (
        <div className="min-h-0 flex-1 max-lg:overflow-y-auto lg:flex">
          <div role="region" aria-label={t('review.evidence')} tabIndex={0} className="relative shrink-0 space-y-4 p-4 max-lg:border-b lg:w-[26rem] lg:overflow-y-auto lg:border-r 2xl:w-[32rem]">
            <Evidence review={review} report={review.report} />
          </div>
          <Diff diff={review.diff} />
        </div>
      ) : (
        <Empty icon={<FileDiff />} title={t('review.no_report')} />
      )}
    </>
  )
}
