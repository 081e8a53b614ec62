import type { ReactNode } from 'react'
import { useActions, type Action } from '@/lib/actions'
import type { Edit } from '@/lib/edits'
import { withWords } from '@/lib/words'
import { ActionButton } from './action-button'
import { Callout } from './callout'
import { openForm } from './form'
import { Sheet, Source } from './source'
import { ErrorNote } from './state'

const t = withWords({
  'edit.discard': ['discard', '放弃修改'],
  'edit.discard_title': ['Discard your changes?', '放弃你的修改？'],
  'edit.unsaved': ['not saved', '未保存'],
  'edit.overtaken': ['It was changed while you were editing. Your text is kept below.', '你编辑期间内容已被修改。你的文字保留在下方。'],
  'edit.newer': ['%s, as it is now', '%s（当前内容）'],
  'edit.save_over': ['save mine over it', '用我的版本覆盖'],
})

/** The buttons and keys that end an edit, for a toolbar. */
export function EditControls({ edit }: { edit: Edit }): ReactNode {
  const discard = (): void => (edit.dirty ? openForm({ title: t('edit.discard_title'), verb: t('edit.discard'), danger: true, submit: edit.discard }) : edit.discard())
  const save: Action = { key: 'ctrl+s', label: t(edit.saving ? 'form.busy' : 'form.save'), writes: true, run: edit.save }
  const leave: Action = { key: 'esc', label: t('edit.discard'), run: discard }
  useActions([save, leave], 'panel')
  return (
    <>
      {edit.dirty && <span className="shrink-0 text-xs text-warn max-md:hidden">{t('edit.unsaved')}</span>}
      <ActionButton action={leave} variant="ghost" />
      <ActionButton action={save} variant="primary" />
    </>
  )
}

/** Why a save was refused, and what someone else saved meanwhile. It goes between the toolbar and the scrolling text, so that it is seen. */
export function EditSetback({ edit }: { edit: Edit | undefined }): ReactNode {
  if (!edit?.error && !edit?.newer) return null
  return (
    <div tabIndex={0} className="max-h-[45dvh] shrink-0 space-y-2 overflow-y-auto border-b p-3">
      <ErrorNote error={edit.error} className="whitespace-pre-wrap" />
      {edit.newer && (
        <Callout title={t('edit.overtaken')}>
          {Object.entries(edit.newer).map(([name, text]) => (
            <Sheet key={name} title={t('edit.newer', name)}>
              <div tabIndex={0} className="max-h-48 overflow-y-auto"><Source label={t('edit.newer', name)} text={text} /></div>
            </Sheet>
          ))}
          <ActionButton action={{ label: t('edit.save_over'), writes: true, danger: true, run: edit.saveOver }} size="sm" />
        </Callout>
      )}
    </div>
  )
}
