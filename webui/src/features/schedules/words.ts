import type { Schema } from '@/api/client'
import { moment } from '@/lib/time'
import { joined, withWords } from '@/lib/words'

export const t = withWords({
  'schedules.back': ['Back to the schedules', '返回定时任务列表'],
  'schedules.field.at': ['At', '时间'],
  'schedules.field.first': ['First at', '首次时间'],
  'schedules.field.every': ['Every', '间隔'],
  'schedules.field.cron': ['Cron rule', 'cron 规则'],
  'schedules.hint.every': ['30m, 2h or 1d', '30m、2h 或 1d'],
  'schedules.hint.at': ['17:30 or 2026-12-30 09:00', '17:30 或 2026-12-30 09:00'],
  'schedules.no_rule': ['Say when it is to run.', '请填写运行时间。'],
  'schedules.interval': ['at an interval', '按间隔'],
})

/** A rule in words. Moments are in the browser's time, so only a cron rule names its zone. */
export function ruleOf({ kind, at, every = '', cron = '', zone }: Schema['ScheduleRule']): string {
  if (kind === 'cron') return joined(t('schedules.cron', cron), zone)
  return kind === 'once' ? t('schedules.once', moment(at)) : t('schedules.every', every)
}
