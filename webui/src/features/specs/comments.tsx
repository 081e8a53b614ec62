import type { ReactNode } from 'react'
import { post, type Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { stampOf, Text } from '@/components/ui/facts'
import { openForm } from '@/components/ui/form'
import { Markdown } from '@/components/ui/markdown'
import { Section } from '@/components/ui/page'
import type { Action } from '@/lib/actions'
import { actorName, joined } from '@/lib/words'
import { labelOf, t } from './words'

type Spec = Schema['SpecDetail']

export function askComment(spec: Spec, replyTo?: number): void {
  openForm({
    title: joined(t('specs.comment_title', labelOf(spec)), !!replyTo && t('specs.reply_to', replyTo)),
    note: !replyTo && spec.author.by_id && t('specs.comment_note', actorName(spec.author.by)),
    verb: t(replyTo ? 'specs.reply' : 'specs.comment'),
    fields: [{ name: 'text', label: t('card.words'), multiline: true }],
    submit: ({ text }) => post('/specs/{id}/comments', { id: spec.id, text, reply_to: replyTo }),
  })
}

/** The comments in their order; an answer names the one that it answers. */
export function Comments({ spec, add }: { spec: Spec; add: Action | undefined }): ReactNode {
  const comments = spec.comments ?? []
  return (
    <Section title={t('specs.comments')} aside={comments.length || ''} controls={<ActionButton action={add} size="sm" />}>
      {comments.length === 0 && <Text className="text-muted-foreground">{t('specs.no_comment')}</Text>}
      <ol className="space-y-2">
        {comments.map((comment) => (
          <li key={comment.number} className={comment.reply_to ? 'ml-3 border-l-2 pl-3' : 'rounded-lg bg-muted pt-0.5 pr-1 pb-2 pl-3'}>
            <div className="flex min-h-7 items-center justify-between gap-2 text-xs text-muted-foreground">
              <span className="truncate">{joined(`#${comment.number}`, stampOf(comment), !!comment.reply_to && t('specs.reply_to', comment.reply_to))}</span>
              <ActionButton action={add && !comment.reply_to && { label: t('specs.reply'), writes: true, run: () => askComment(spec, comment.number) }} variant="ghost" size="sm" />
            </div>
            <Markdown>{comment.text}</Markdown>
          </li>
        ))}
      </ol>
    </Section>
  )
}
