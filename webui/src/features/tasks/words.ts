import { time } from '@/lib/time'
import { actorName, joined, nameOf, withWords } from '@/lib/words'
import type { TaskBrief } from './model'

export const t = withWords({
  'tasks.mode.board': ['Board', '看板'],
  'tasks.mode': ['View', '视图'],
  'tasks.board': ['board', '看板'],
  'tasks.search': ['Search tasks', '搜索任务'],
  'tasks.deselect': ['clear selection', '取消选择'],
  'tasks.up': ['previous', '上一项'],
  'tasks.down': ['next', '下一项'],
  'tasks.page_up': ['page up', '上一页'],
  'tasks.page_down': ['page down', '下一页'],
  'tasks.first': ['first', '第一项'],
  'tasks.final': ['last', '最后一项'],
  'tasks.column_left': ['previous column', '上一列'],
  'tasks.column_right': ['next column', '下一列'],
  'tasks.upstream': ['upstream', '上游'],
  'tasks.downstream': ['downstream', '下游'],
  'tasks.legend.merge': ['accepted and merged', '已验收并合入'],
  'tasks.show_version': ['show only its tasks', '只看它的任务'],
  'tasks.field.jobs': ['Jobs', '作业'],
  'tasks.section.records': ['Delivery', '交付记录'],
  'tasks.unreported': ['not reported', '尚未报告'],
  'tasks.unaccepted': ['not accepted', '尚未验收'],
  'tasks.unmerged': ['not merged', '未合入'],
  'tasks.source.beads': ['Beads', 'Beads'],
  'tasks.source.backlog': ['Backlog.md', 'Backlog.md'],
  'tasks.source.wb': ['another workbench', '另一个工作台'],
  'tasks.notes_cut': ['the first %d lines', '前 %d 行'],
  'tasks.no_tasks': ['None', '无'],
  // The terminal's wordings of these name a key, which a phone and a viewer lack.
  'tasks.warning.stale': ['Stale claim: its holder has gone silent.', '认领后长时间无动静。'],
  'tasks.warning.prerequisite_cancelled': ['A prerequisite was cancelled. It is held up until that link is removed.', '前置任务已取消。移除该依赖之前，任务无法就绪。'],
})

export function flagWarning(flag: string): string {
  return flag === 'stale' || flag === 'prerequisite_cancelled' ? t(`tasks.warning.${flag}`) : nameOf('tasks.flag', flag)
}

/** Names the first few of some ids, and counts the rest. */
export function some(ids: string[], most: number): string {
  return ids.slice(0, most).join(', ') + (ids.length > most ? ` +${ids.length - most}` : '')
}

/** Says where a task stands, in the terminal's words. */
export function standing(task: TaskBrief): string {
  if (task.status === 'accepted') return task.merged ? t('graph.merged', task.version) : t('graph.unmerged')
  if (task.status === 'done') return t('graph.done')
  if (task.ready) return t('task.ready')
  const awaited = [...(task.waits_for_decisions ?? []), ...(task.waits_for ?? [])]
  if (task.status === 'todo' && awaited.length > 0) return t(task.waits_for?.length ? 'graph.waits' : 'graph.waits_decision', some(awaited, 2))
  return joined(nameOf('task', task.status), task.status !== 'cancelled' && task.eta && t('word.eta', time(task.eta)))
}

export function assigneeOf(task: TaskBrief): string {
  return actorName(task.assignee) || t('word.unassigned')
}
