import { ArrowUp, Paperclip, Square } from 'lucide-react'
import { useRef, type KeyboardEvent, type ReactNode, type RefObject } from 'react'
import { upload } from '@/api/client'
import { ActionButton } from '@/components/ui/action-button'
import { Button } from '@/components/ui/button'
import { FileBadges, FileDialog } from '@/components/ui/file-list'
import { composing, Textarea } from '@/components/ui/input'
import { ErrorNote } from '@/components/ui/state'
import { runAction, useActions, type Action } from '@/lib/actions'
import { sentence } from '@/lib/words'
import { editDraft, hasContent, sendDraft, useDraft, type Draft } from './drafts'
import type { Standing } from './verbs'
import { t } from './words'

interface ComposerProps {
  /** The id under which the draft is kept. */
  owner: string
  label: string
  input: RefObject<HTMLTextAreaElement | null>
  send: (draft: Draft, now: boolean) => Promise<unknown>
  /** Each of these is offered only if it is given. */
  stop?: Action | false
  steer?: Standing | false
  attach?: Standing | false
}

async function addFile(owner: string, file: File): Promise<void> {
  editDraft(owner, ({ uploading }) => ({ uploading: uploading + 1 }))
  try {
    const uploaded = await upload(file)
    editDraft(owner, ({ files }) => ({ files: [...files, uploaded] }))
  } finally {
    editDraft(owner, ({ uploading }) => ({ uploading: uploading - 1 }))
  }
}

export function Composer({ owner, label, input, send, stop, steer, attach }: ComposerProps): ReactNode {
  const draft = useDraft(owner)
  const picker = useRef<HTMLInputElement>(null)
  const submit = (now: boolean): Promise<void> => sendDraft(owner, (sent) => send(sent, now))
  const sendNow: Action | false | undefined = steer && { key: 'ctrl+s', label: t('host.steer'), writes: true, run: () => submit(true), ...steer }
  const pick: Action | false | undefined = attach && { key: 'a ctrl+o', label: t('host.attach_file'), writes: true, run: () => picker.current?.click(), ...attach }
  useActions([sendNow, pick])

  /** Reports whether there were files to take. */
  function take(list: FileList | File[]): boolean {
    const files = [...list]
    if (!attach || files.length === 0) return false
    void runAction({ ...attach, run: () => Promise.all(files.map((file) => addFile(owner, file))) })
    return true
  }

  function onKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (composing(event)) return
    const field = event.currentTarget
    const enter = event.key === 'Enter'
    if ((enter && event.altKey) || (event.ctrlKey && event.key === 'j')) {
      field.setRangeText('\n', field.selectionStart, field.selectionEnd, 'end')
      editDraft(owner, () => ({ text: field.value }))
    } else if (enter && !event.shiftKey && (event.ctrlKey || event.metaKey || !matchMedia('(pointer: coarse)').matches)) {
      // A touch keyboard has no Shift+Enter, so there Enter breaks the line and the button sends.
      void submit(false)
    } else if (stop && event.ctrlKey && event.key === 'x' && field.selectionStart === field.selectionEnd) {
      void runAction(stop)
    } else return
    event.preventDefault()
  }

  return (
    <div className="space-y-2">
      <ErrorNote error={draft.failure} />
      <div
        className="rounded-xl border bg-popover shadow-xs has-[textarea:focus]:border-primary"
        onDragOver={(event) => attach && event.dataTransfer.types.includes('Files') && event.preventDefault()}
        onDrop={(event) => take(event.dataTransfer.files) && event.preventDefault()}
      >
        {draft.files.length > 0 && (
          <div className="flex flex-wrap gap-1.5 px-3 pt-2.5">
            <FileBadges files={draft.files} onRemove={(file) => editDraft(owner, ({ files }) => ({ files: files.filter((other) => other !== file) }))} />
          </div>
        )}
        <Textarea
          ref={input}
          aria-label={label}
          placeholder={label}
          value={draft.text}
          className="max-h-[30dvh] min-h-10 border-0 bg-transparent px-3 pt-2.5 outline-none"
          onChange={({ target: { value } }) => editDraft(owner, () => ({ text: value }))}
          onKeyDown={onKey}
          onPaste={(event) => event.clipboardData.getData('text') === '' && take(event.clipboardData.files) && event.preventDefault()}
        />
        <div className="flex items-center gap-1.5 px-1.5 pb-1.5">
          <ActionButton action={pick} variant="ghost" size="icon">
            <Paperclip />
          </ActionButton>
          <span className="min-w-0 flex-1 truncate px-1.5 text-xs text-muted-foreground">
            {draft.uploading > 0 ? t('talk.uploading') : <span className="max-md:hidden">{t('talk.hint')}</span>}
          </span>
          <ActionButton action={hasContent(draft) && sendNow} />
          <ActionButton action={stop}>
            <Square className="scale-75 fill-current" />
          </ActionButton>
          <Button variant="primary" size="icon" aria-label={sentence(t('chat.send'))} disabled={!hasContent(draft) || draft.sending || draft.uploading > 0} onClick={() => void submit(false)}>
            <ArrowUp />
          </Button>
        </div>
      </div>
      {attach && <FileDialog ref={picker} onPick={take} />}
    </div>
  )
}
