import { Plus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { openForm } from '@/components/ui/form'
import { Sheet, Source } from '@/components/ui/source'
import type { Edit } from '@/lib/edits'
import { problemsOf, t } from './words'

function askFile(edit: Edit): void {
  openForm({
    title: t('definitions.add_file'),
    verb: t('tasks.verb.add'),
    fields: [{ name: 'path', label: t('definitions.field.file'), hint: t('definitions.file_hint'), required: true }],
    submit({ path }) {
      if (path.trim() in edit.texts) throw new Error(t('definitions.file_exists', path))
      edit.change(path.trim(), '')
    },
  })
}

/** Every file of a definition. They are edited and saved together, since one may need another. */
export function Files({ definition, edit }: { definition: Schema['Definition']; edit: Edit | undefined }): ReactNode {
  const files = definition.files ?? []
  const texts = edit ? Object.entries(edit.texts) : files.filter((file) => !file.private).map(({ path, text }) => [path, text] as const)
  // Once a text has been changed, its faults' line numbers may no longer hold.
  const faultsOf = (path: string, text: string): number[] | undefined =>
    files.some((file) => file.path === path && file.text === text) ? problemsOf(definition).filter(({ file }) => file === path).map(({ line = 0 }) => line) : undefined
  return (
    <div className="space-y-3">
      {texts.map(([path, text], index) => (
        <Sheet
          key={path} title={path}
          controls={<ActionButton action={edit && index > 0 && { label: t('definitions.remove_file', path), run: () => edit.change(path, undefined) }} variant="ghost" size="icon"><Trash2 /></ActionButton>}
        >
          <Source label={path} text={text} faults={faultsOf(path, text)} autoFocus={index === 0} onChange={edit && ((next) => edit.change(path, next))} />
        </Sheet>
      ))}
      {files.filter((file) => file.private).map(({ path }) => (
        <Sheet key={path} title={path}><p className="px-3 py-2 text-xs text-muted-foreground">{t('definitions.private')}</p></Sheet>
      ))}
      <ActionButton action={edit && { label: t('definitions.add_file'), run: () => askFile(edit) }}><Plus /></ActionButton>
    </div>
  )
}
