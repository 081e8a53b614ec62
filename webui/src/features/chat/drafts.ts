import { useSyncExternalStore } from 'react'
import { Refusal, type Schema } from '@/api/client'
import { createStore } from '@/lib/store'
import { t } from './words'

/** What the person has written and the server does not have yet. */
export interface Draft {
  text: string
  files: Schema['Attachment'][]
  /** Counts the files that are still on their way up. */
  uploading: number
  sending: boolean
  failure?: string
}

const blank: Draft = { text: '', files: [], uploading: 0, sending: false }

// Drafts may hold secrets, so they stay out of the browser's storage, and leaving the page asks first.
const drafts = createStore<Record<string, Draft>>({})

addEventListener('beforeunload', (event) => {
  if (Object.values(drafts.get()).some(hasContent)) event.preventDefault()
})

export function hasContent(draft: Draft): boolean {
  return draft.text.trim() !== '' || draft.files.length > 0
}

/** The draft for a session, or for a decision's consult, by its id. */
export function useDraft(owner: string): Draft {
  return useSyncExternalStore(drafts.subscribe, () => drafts.get()[owner] ?? blank)
}

export function editDraft(owner: string, change: (draft: Draft) => Partial<Draft>): void {
  const draft = drafts.get()[owner] ?? blank
  drafts.set({ ...drafts.get(), [owner]: { ...draft, ...change(draft) } })
}

/** Hands a draft to send, and clears it only once that has succeeded. What was added meanwhile stays. */
export async function sendDraft(owner: string, send: (draft: Draft) => Promise<unknown>): Promise<void> {
  const sent = drafts.get()[owner] ?? blank
  if (sent.sending || sent.uploading > 0 || !hasContent(sent)) return
  editDraft(owner, () => ({ sending: true, failure: undefined }))
  try {
    await send(sent)
    editDraft(owner, ({ text, files }) => ({
      sending: false,
      text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      files: files.filter((file) => !sent.files.includes(file)),
    }))
  } catch (error) {
    editDraft(owner, () => ({ sending: false, failure: failureOf(error) }))
  }
}

/** A send that had no answer may have arrived, so only a refusal is called not sent. */
function failureOf(error: unknown): string {
  if (error instanceof Refusal && error.code === 'unreachable') return t('chat.not_confirmed')
  return t('chat.not_sent', error instanceof Error ? error.message : String(error))
}
