import type { ReactNode } from 'react'
import { ActionButton } from '@/components/ui/action-button'
import { Markdown } from '@/components/ui/markdown'
import { Section } from '@/components/ui/page'
import { useActions } from '@/lib/actions'
import { copy } from '@/lib/clipboard'
import { t } from '../words'

export default function ReleaseNotes({ notes }: { notes: string }): ReactNode {
  const [take] = useActions([{ key: 'c', label: t('tasks.copy_notes'), run: () => copy(notes) }], 'panel')
  return (
    <Section title={t('tasks.section.notes')} controls={<ActionButton action={take} variant="ghost" size="sm" />}>
      <Markdown className="rounded-lg border bg-surface p-3">{notes}</Markdown>
    </Section>
  )
}
