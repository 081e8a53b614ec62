import type { ReactNode } from 'react'
import { ActionButton } from '@/components/ui/action-button'
import { Markdown } from '@/components/ui/markdown'
import { Section } from '@/components/ui/page'
import { useActions } from '@/lib/actions'
import { copy } from '@/lib/clipboard'
import { t } from '../words'

// Markdown is slow to draw, and a version may hold thousands of tasks. Copying takes all of the notes.
const linesShown = 300

export default function ReleaseNotes({ notes }: { notes: string }): ReactNode {
  const [take] = useActions([{ key: 'c', label: t('tasks.copy_notes'), run: () => copy(notes) }], 'panel')
  const lines = notes.split('\n')
  return (
    <Section title={t('tasks.section.notes')} aside={lines.length > linesShown && t('tasks.notes_cut', linesShown)} controls={<ActionButton action={take} variant="ghost" size="sm" />}>
      <Markdown className="rounded-lg border bg-surface p-3">{lines.slice(0, linesShown).join('\n')}</Markdown>
    </Section>
  )
}
