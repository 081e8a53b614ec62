import type { Schema } from '@/api/client'
import { eventLook, looks } from '@/components/ui/mark'
import { Meter } from '@/components/ui/page'
import { eventPath, versionPath } from '@/lib/paths'
import { day, time } from '@/lib/time'
import { actorName, eventName, joined, nameOf, t } from '@/lib/words'
import type { Row } from './row'

export function changeRow(event: Schema['Event']): Row {
  return {
    key: `event ${event.seq}`, look: eventLook(event.kind), name: event.subject, title: event.summary, compact: true,
    state: eventName(event.kind), detail: actorName(event.actor), at: event.at, opens: eventPath(event) ?? '/log',
  }
}

export function versionRow(version: Schema['Version']): Row {
  const { accepted, total } = version.progress
  const path = version.critical_path ?? []
  const outlook = accepted === total ? t('overview.all_accepted') : t('word.eta', version.eta ? time(version.eta) : t('word.unknown'))
  return {
    key: `version ${version.id}`, name: version.id, title: version.goal ?? '', opens: versionPath(version.id),
    look: version.late ? ['diamond', 'bad'] : looks.version(version.status), state: version.late ? t('word.late') : undefined,
    detail: joined(version.due && t('word.due', day(version.due)), total > 0 ? outlook : t('overview.no_task'), path.length > 0 && t('overview.path', path.join(' → '))),
    below: total > 0 && (
      <div className="mt-1 flex items-center gap-3 text-xs text-muted-foreground tabular-nums">
        <Meter share={accepted / total} className="flex-1" />
        {t('overview.accepted', accepted, total)}
      </div>
    ),
  }
}

function activity(session: Schema['Session']): string {
  return session.activity === 'unknown' ? t('chat.activity_unknown') : nameOf('activity', session.activity)
}

function standing(session: Schema['Session']): string {
  return joined(session.paused && t('chat.paused'), nameOf('role', session.role))
}

/** A row for each claim, and one for each session that holds none. */
export function teamRows(claimed: Schema['TaskBrief'][], sessions: Schema['Session'][]): Row[] {
  const claims = claimed.map((task): Row => {
    const session = sessions.find(({ id }) => id === task.assignee_id)
    return {
      key: `claim ${task.id}`, look: looks.task(task.status), name: actorName(task.assignee ?? ''), title: `${task.id} ${task.title}`, state: nameOf('task', task.status),
      detail: joined(task.eta && t('word.eta', time(task.eta)), session && activity(session), session && standing(session)), at: task.status_at, opens: `/tasks/${task.id}`,
    }
  })
  const others = sessions.filter(({ id }) => !claimed.some((task) => task.assignee_id === id)).map((session): Row => ({
    key: `session ${session.id}`, look: looks.activity(session.activity), name: session.name, title: session.tasks?.join(' ') ?? '', state: activity(session),
    detail: joined(standing(session), !session.tasks?.length && t('overview.no_claim')), opens: `/chat/${session.id}`, compact: true,
  }))
  return [...claims, ...others]
}
