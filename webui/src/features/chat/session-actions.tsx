import { patch, post, type Schema } from '@/api/client'
import { openDialog } from '@/components/ui/dialog'
import { toast } from '@/components/ui/toast'
import type { Action, Actions } from '@/lib/actions'
import { filePath, navigate } from '@/lib/paths'
import { needing } from './ability'
import { askFork, askModel, askOpen } from './host-forms'
import { Inspector } from './inspector'
import { testLink } from './link-test'
import { Notices } from './notices'
import { askArchive, askDelete, askEdit, askMove, askTarget, askUnclaim } from './session-forms'
import { t } from './words'

type Session = Schema['Session']

export function inspectAction(session: Session): Action {
  return { key: 'i', label: t('host.inspect'), run: () => openDialog((close) => <Inspector session={session} onClose={close} />) }
}

/** A viewer may not read files either. */
export function filesAction({ id, bridge }: Session): Action | false {
  return !!bridge && { key: 'f', label: t('files.open'), writes: true, run: () => navigate(filePath(id)) }
}

export function pauseAction({ id, paused }: Session): Action {
  return { key: 'p', label: t(paused ? 'chat.resume' : 'chat.pause'), writes: true, run: () => post(paused ? '/resume' : '/pause', { session: id }) }
}

export function noticesAction(session: Session): Action {
  return { key: 'm', label: t('chat.show_notices'), run: () => openDialog((close) => <Notices session={session} onClose={close} />) }
}

/** Lifting a usage limit's hold is wb's own doing, and needs nothing of the host. */
export function restartAction(session: Session): Action {
  const run = (): Promise<void> => post('/sessions/{id}/restart', { id: session.id }).then(({ name }) => toast(t('host.restarted', name)))
  return { key: 'R', label: t('host.restart'), writes: true, run, ...(!session.resets_at && needing(session, 'restart_queue')) }
}

/** What can be done to a session as a whole, in its menu's order. */
export function sessionActions(session: Session, target: Schema['Target'] | undefined, sessions: Session[]): Actions {
  const { id, name, show_steps: steps } = session
  const task = session.tasks?.[0]
  const active = session.status === 'active'
  const write = (action: Action, needs = ''): Action | false => active && { ...action, writes: true, ...needing(session, needs) }
  return [
    active && pauseAction(session),
    inspectAction(session),
    filesAction(session),
    session.notices > 0 && noticesAction(session),
    task && { key: 't', label: t('chat.its_task'), run: () => navigate(`/tasks/${task}`) },
    { key: 'l', label: t('chat.its_log'), run: () => navigate(`/log?session=${id}`) },
    write({ key: 'e', label: t('chat.edit'), run: () => askEdit(session) }),
    write({ key: 'M', label: t('host.pick_model'), run: () => askModel(session) }, 'models'),
    target && write({ key: 'T', label: t('chat.target'), run: () => askTarget(session, target, sessions) }),
    write({ label: t('host.move'), run: () => askMove(session) }),
    write({ key: 'F', label: t('host.fork'), run: () => askFork(session) }, 'fork'),
    write({ label: t('host.compact'), run: () => post('/sessions/{id}/compact', { id }).then(() => toast(t('host.compacted', name))) }, 'compact'),
    write({ key: 'o', label: t('host.open'), run: () => askOpen(session) }, 'open'),
    session.mode === 'attached' && write({ label: t(steps ? 'host.hide_steps' : 'host.show_steps'), run: () => patch('/sessions/{id}', { id, show_steps: !steps }) }),
    write({ label: t('host.test'), run: () => testLink(session) }),
    active && restartAction(session),
    task && write({ key: 'u', label: t('chat.unclaim'), run: () => askUnclaim(session) }),
    write({ key: 'x', label: t('chat.archive'), run: () => askArchive(session) }),
    { label: t('host.delete'), writes: true, danger: true, run: () => askDelete(session), ...needing(session, 'delete') },
  ]
}
