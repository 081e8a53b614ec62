import { useId, useLayoutEffect, useEffect } from 'react'
import { useCanWrite } from '@/api/queries'
import { toast } from '@/components/ui/toast'
import { createStore } from './store'

/** Something a person can do. Its key, palette entry, help line and button all follow from this. */
export interface Action {
  /** As the terminal names it: a, A, enter, esc, up, pgdown, space, ctrl+s. Several are separated by spaces. */
  key?: string
  label: string
  /** If it returns a promise that fails, the refusal is shown. */
  run: () => unknown
  /** A viewer neither sees it nor can run it. */
  writes?: boolean
  /** Why it cannot be done here. It stays listed, and running it says this. */
  unsupported?: string
  /** Why the server last said that it would refuse. It is dimmed, and still runs, since that may have passed. */
  held?: string
  /** Movement and the like: in the help, but not in the palette or the footer. */
  quiet?: boolean
  danger?: boolean
}

export type Actions = (Action | false | null | undefined | '' | 0)[]

/** The shell's keys yield to a tab's, and a tab's to those of a panel that is open over it. */
export type Layer = 'panel' | 'tab' | 'shell'

const declared = new Map<string, { layer: Layer; actions: Action[] }>()

/** Changes whenever the list of actions looks different. */
export const actionsChanged = createStore(0)

function announce(): void {
  actionsChanged.set(actionsChanged.get() + 1)
}

/** The actions whose verbs the server offers, in their order here. All of them write. */
export function offered(verbs: string[] | null | undefined, actions: Record<string, Action>): Action[] {
  return Object.entries(actions).flatMap(([verb, action]) => (verbs?.includes(verb) ? [{ ...action, writes: true }] : []))
}

/** Leaves out the empty entries, and what the caller may not do. */
export function useAllowed(actions: Actions): Action[] {
  const canWrite = useCanWrite()
  return actions.filter((action): action is Action => !!action && (canWrite || !action.writes))
}

/** Declares actions for as long as the component is mounted, and gives back the allowed ones. No memo is needed. */
export function useActions(actions: Actions, layer: Layer = 'tab'): Action[] {
  const id = useId()
  const allowed = useAllowed(actions)
  // Every field but run, which is a new function at each render.
  const look = JSON.stringify(allowed)
  useLayoutEffect(() => void declared.set(id, { layer, actions: allowed }))
  useLayoutEffect(() => () => void declared.delete(id), [id])
  useEffect(() => {
    announce()
    return announce
  }, [look])
  return allowed
}

/** The declared actions, with the one that has first claim on a key first. */
export function currentActions(layers: Layer[] = ['panel', 'tab', 'shell']): Action[] {
  return layers.flatMap((layer) => [...declared.values()].filter((entry) => entry.layer === layer).flatMap((entry) => entry.actions))
}

export async function runAction(action: Pick<Action, 'run' | 'unsupported'>): Promise<void> {
  if (action.unsupported) return toast(action.unsupported)
  try {
    await action.run()
  } catch (error) {
    toast(error instanceof Error ? error : String(error))
  }
}
