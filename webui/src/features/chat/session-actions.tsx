import { patch, post, type Schema } from '@/api/client'
import { openDialog } from '@/components/ui/dialog'
import { toast } from '@/components/ui/toast'
import type { Action, Actions } from '@/lib/actions'
import { filePath, navigate } from '@/lib/paths'
import { askFork, askModel, askOpen } from './host-forms'
import { Inspector } from './inspector'
import { testLink } from './link-test'
import { Notices } from './notices'
import { restartAction } from './queue-actions'
import { askArchive, askDelete, askEdit, askMove, askTarget, askUnclaim } from './session-forms'
import { withVerb } from './verbs'
import { t } from './words'

type Session = Schema['Session']

export function inspectAction(session: Session): Action {
  return { key: 'i', label: t('host.inspect'), run: () => openDialog((close) => <Inspector session={session} onClose={close} />) }
}

export function filesAction(session: Session): Action | false {
  return withVerb(session, 'files', { key: 'f', label: t('files.open'), run: () => navigate(filePath(session.id)) })
}

export function pauseAction(session: Session): Action | false {
  const verb = session.paused ? 'resume' : 'pause'
  return withVerb(session, verb, { key: 'p', label: t(`chat.${verb}`), run: () => post(`/${verb}`, { session: session.id }) })
}

export function noticesAction(session: Session): Action {
  return { key: 'm', label: t('chat.show_notices'), run: () => openDialog((close) => <Notices session={session} onClose={close} />) }
}

/** What can be done to a session as a whole, in its menu's order. */
export function sessionActions(session: Session, target: Schema['Target'] | undefined, sessions: Session[]): Actions {
  const { id, name, show_steps: steps } = session
  const task = session.tasks?.[0]
  const verb = (name: string, action: Action): Action | false => withVerb(session, name, action)
  return [
    pauseAction(session),
    inspectAction(session),
    filesAction(session),
    session.notices > 0 && noticesAction(session),
    task && { key: 't', label: t('chat.its_task'), run: () => navigate(`/tasks/${task}`) },
    { key: 'l', label: t('chat.its_log'), run: () => navigate(`/log?session=${id}`) },
    verb('edit', { key: 'e', label: t('chat.edit'), run: () => askEdit(session) }),
    verb('model', { key: 'M', label: t('host.pick_model'), run: () => askModel(session) }),
    target && verb('target', { key: 'T', label: t('chat.target'), run: () => askTarget(session, target, sessions) }),
    verb('move', { label: t('host.move'), run: () => askMove(session) }),
    verb('fork', { key: 'F', label: t('host.fork'), run: () => askFork(session) }),
    verb('compact', { label: t('host.compact'), run: () => post('/sessions/{id}/compact', { id }).then(() => toast(t('host.compacted', name))) }),
    verb('open', { key: 'o', label: t('host.open'), run: () => askOpen(session) }),
    verb('mirror_steps', { label: t(steps ? 'host.hide_steps' : 'host.show_steps'), run: () => patch('/sessions/{id}', { id, show_steps: !steps }) }),
    verb('test', { label: t('host.test'), run: () => testLink(session) }),
    verb('restart', restartAction(id)),
    verb('unclaim', { key: 'u', label: t('chat.unclaim'), run: () => askUnclaim(session) }),
    verb('archive', { key: 'x', label: t('chat.archive'), run: () => askArchive(session) }),
    verb('delete', { label: t('host.delete'), danger: true, run: () => askDelete(session) }),
  ]
}
