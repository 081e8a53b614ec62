import { useEffect, useState } from 'react'
import { language } from './preferences'
import { t } from './words'

const months = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec']

function recorded(at: string | undefined): at is string {
  return !!at && !at.startsWith('0001-')
}

function today(at: string): boolean {
  return new Date(at).toDateString() === new Date().toDateString()
}

/** The zone in which every time is written, such as Asia/Shanghai. */
export function browserZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone
}

/** The time of day: 14:02, or 14:02:09. */
export function clock(at: string | number, seconds = false): string {
  return new Date(at).toTimeString().slice(0, seconds ? 8 : 5)
}

/** The day of a moment, or of a calendar day written 2026-12-30, with its year unless that is this one. */
export function day(at: string | undefined): string {
  if (!recorded(at)) return t('time.unrecorded')
  const date = new Date(at.length === 10 ? `${at}T00:00` : at)
  if (Number.isNaN(date.getTime())) return at
  const year = date.getFullYear() === new Date().getFullYear() ? '' : date.getFullYear()
  if (language.get() === 'en') return `${date.getDate()} ${months[date.getMonth()]} ${year}`.trim()
  return `${year && `${year}年`}${date.getMonth() + 1}月${date.getDate()}日`
}

/** As brief as is clear: 14:02 today, otherwise the day. */
export function time(at: string | undefined): string {
  return recorded(at) && today(at) ? clock(at) : day(at)
}

/** Like time, but keeps the time of day on other days too. */
export function moment(at: string | undefined): string {
  return recorded(at) && !today(at) ? `${day(at)} ${clock(at)}` : time(at)
}

/** A span in its largest whole unit. */
export function duration(seconds: number): string {
  if (seconds < 60) return t('time.seconds', Math.max(0, Math.floor(seconds)))
  if (seconds < 3600) return t('time.minutes', Math.floor(seconds / 60))
  return seconds < 48 * 3600 ? t('time.hours', Math.floor(seconds / 3600)) : t('time.days', Math.floor(seconds / 86400))
}

export function age(at: string | undefined, now: number = Date.now()): string {
  if (!recorded(at)) return t('time.unrecorded')
  const seconds = (now - Date.parse(at)) / 1000
  return seconds < 60 ? t('time.now') : t('time.ago', duration(seconds))
}

/** The present, renewed every so many milliseconds. */
export function useNow(every = 30_000): number {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), every)
    return () => clearInterval(timer)
  }, [every])
  return now
}
