import { createStore, useStore } from './store'

type Texts = Record<string, string>

/** Texts by name, as the server has them at one revision. */
export interface Original {
  revision: string
  texts: Texts
}

/** What a save sends: the texts that were changed or added, the names that were removed, and the revision that they replace. */
export interface Changes {
  revision: string
  changed: Texts
  removed: string[]
}

interface Draft {
  base: Original
  texts: Texts
  saving?: boolean
  error?: unknown
}

/** An edit in progress. It outlives its page, and ends only when it is saved or discarded. */
export interface Edit {
  texts: Texts
  dirty: boolean
  saving: boolean
  /** The refusal of the last save. */
  error: unknown
  /** What someone else has saved since the edit began: the texts that differ. */
  newer: Texts | undefined
  /** Sets one text, or with undefined removes it. */
  change: (name: string, text: string | undefined) => void
  save: () => Promise<void>
  /** Saves in spite of the newer texts, replacing those that were edited here too. */
  saveOver: () => Promise<void>
  discard: () => void
}

// Like a chat's drafts these may hold secrets, so they stay out of the browser's storage.
const drafts = createStore<Record<string, Draft | undefined>>({})

addEventListener('beforeunload', (event) => {
  if (Object.values(drafts.get()).some((draft) => draft && differs(draft.base.texts, draft.texts))) event.preventDefault()
})

function changesFrom(before: Texts, after: Texts): Omit<Changes, 'revision'> {
  return {
    changed: Object.fromEntries(Object.entries(after).filter(([name, text]) => before[name] !== text)),
    removed: Object.keys(before).filter((name) => !(name in after)),
  }
}

function differs(before: Texts, after: Texts): boolean {
  const { changed, removed } = changesFrom(before, after)
  return Object.keys(changed).length + removed.length > 0
}

/** Gives the edit of what id names, if one is in progress, and the way to begin it. write must also bring original up to date. */
export function useEdit(id: string, original: Original, write: (changes: Changes) => Promise<unknown>): [edit: Edit | undefined, begin: () => void] {
  const draft = useStore(drafts)[id]
  const keep = (next: Draft | undefined): void => drafts.set({ ...drafts.get(), [id]: next })
  const begin = (): void => keep({ base: original, texts: original.texts })
  if (!draft) return [undefined, begin]
  const { base, texts } = draft
  // A key can come before the page is drawn again, so what changes the draft reads it afresh.
  const latest = (): Draft => drafts.get()[id] ?? draft
  const overtaken = !draft.saving && differs(base.texts, original.texts)

  async function send(revision: string): Promise<void> {
    const { texts, saving } = latest()
    if (saving) return
    if (!differs(base.texts, texts)) return keep(undefined)
    keep({ base, texts, saving: true })
    try {
      await write({ revision, ...changesFrom(base.texts, texts) })
      keep(undefined)
    } catch (error) {
      keep({ base, texts, error })
    }
  }

  const edit: Edit = {
    texts,
    dirty: differs(base.texts, texts),
    saving: !!draft.saving,
    error: draft.error,
    newer: overtaken ? changesFrom(base.texts, original.texts).changed : undefined,
    change(name, text) {
      const now = latest()
      if (now.saving) return
      keep({ ...now, texts: text === undefined ? Object.fromEntries(Object.entries(now.texts).filter(([other]) => other !== name)) : { ...now.texts, [name]: text } })
    },
    save: () => send(overtaken ? base.revision : original.revision),
    saveOver: () => send(original.revision),
    discard: () => keep(undefined),
  }
  return [edit, begin]
}
