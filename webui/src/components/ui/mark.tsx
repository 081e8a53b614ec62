import type { ComponentProps, ReactNode } from 'react'
import { cn } from '@/lib/cn'

export const toneText = { muted: 'text-muted-foreground', primary: 'text-primary', good: 'text-good', active: 'text-active', warn: 'text-warn', bad: 'text-bad' }
export type Tone = keyof typeof toneText

const ring = <circle cx="7" cy="7" r="5.25" />
const solid = { fill: 'currentColor', stroke: 'none' }

// The terminal's glyphs, on a 14 by 14 grid.
const shapes = {
  ring,
  quarter: <>{ring}<path d="M7 7V3.8A3.2 3.2 0 0 1 10.2 7z" {...solid} /></>,
  half: <>{ring}<path d="M7 3.800a3.2 3.2 0 0 0 0 6.400z" {...solid} /></>,
  target: <>{ring}<circle cx="7" cy="7" r="2.75" {...solid} /></>,
  disc: <circle cx="7" cy="7" r="6" {...solid} />,
  barred: <>{ring}<path d="m3.5 10.5 7-7" /></>,
  cross: <path d="m3.5 3.5 7 7m0-7-7 7" />,
  check: <path d="m2.5 7.5 3 3 6-7" />,
  dash: <path d="M3.5 7h7" />,
  dot: <circle cx="7" cy="7" r="1.5" {...solid} />,
  diamond: <path d="M7 1.5 12.5 7 7 12.5 1.5 7z" />,
  gem: <path d="M7 1.5 12.5 7 7 12.5 1.5 7z" fill="currentColor" />,
  triangle: <path d="m7 2.5 5 9H2z" fill="currentColor" />,
  alert: <>{ring}<path d="M7 4.300v3M7 9.700v0" /></>,
  question: <path d="M4.5 4.800a2.5 2.5 0 1 1 3.6 2.200C7.4 7.4 7 7.8 7 8.800M7 11.500v0" />,
  pause: <path d="M5 3v8M9 3v8" />,
}

/** A shape and its colour. Within one set of statuses, the shapes alone tell them apart. */
export type Look = readonly [shape: keyof typeof shapes, tone: Tone]

const among = (looks: Record<string, Look>, other: Look) => (status: string): Look => looks[status] ?? other

const task = among({ ready: ['ring', 'primary'], doing: ['half', 'active'], blocked: ['barred', 'bad'], done: ['target', 'warn'], accepted: ['disc', 'good'], cancelled: ['cross', 'muted'] }, ['ring', 'muted'])
const warning: Look = ['triangle', 'warn']
const failure: Look = ['alert', 'bad']
const holds: Look = ['check', 'good']
const running: Look = ['half', 'active']
const waiting: Look = ['ring', 'muted']
const dropped: Look = ['cross', 'muted']
const paused: Look = ['pause', 'warn']
const unknown: Look = ['question', 'warn']

/** The look of every status, as in the terminal. */
export const looks = {
  task: (status: string, ready = false): Look => task(status === 'todo' && ready ? 'ready' : status),
  version: among({ released: ['gem', 'good'] }, ['diamond', 'primary']),
  activity: among({ working: ['half', 'active'], needs_you: warning, idle: ['ring', 'muted'] }, ['question', 'muted']),
  message: among({ queued: ['ring', 'warn'], sending: ['quarter', 'active'], delivered: ['half', 'active'], answered: ['check', 'muted'], failed: failure, cancelled: ['cross', 'muted'] }, ['question', 'warn']),
  decision: among({ open: warning, submitted: ['target', 'active'], accepted: ['disc', 'good'], implemented: holds, answered: holds, approved: holds, refused: ['barred', 'bad'] }, ['cross', 'muted']),
  job: among({ pending: ['ring', 'muted'], stuck: ['barred', 'bad'], running: ['half', 'active'], completed: holds, failed: failure, timed_out: failure, cancelled: ['cross', 'muted'] }, ['question', 'warn']),
  proof: among({ checking: running, check_passed: holds, checked: holds, integration_pending: ['quarter', 'active'], not_checked: unknown, not_integrated: failure, sent_back: ['barred', 'bad'], overridden: warning }, ['dash', 'muted']),
  check: among({ waiting, running, passed: holds, merged: ['disc', 'good'], failed: failure, timed_out: failure, conflict: ['barred', 'bad'], withdrawn: dropped }, unknown),
  /** A pipeline, one of its steps, or a schedule's run. */
  run: among({ pending: waiting, running, paused, completed: holds, failed: failure, cancelled: dropped, skipped: ['dash', 'muted'], missed: warning }, unknown),
  schedule: among({ active: ['ring', 'primary'], paused, completed: holds }, dropped),
  spec: among({ draft: waiting, approved: ['disc', 'good'], executing: running, completed: holds }, dropped),
  definition: among({ ok: ['diamond', 'primary'], broken: failure }, ['dash', 'muted']),
  budget: among({ within: ['ring', 'good'], warning, spent: ['barred', 'bad'] }, ['question', 'muted']),
  channel: among({ working: holds, retrying: warning, failing: failure }, waiting),
  fact: (known: boolean): Look => (known ? holds : ['dash', 'muted']),
  paused,
  warning,
  failure,
}

/** Marks an event as the state that it led to is marked. */
export function eventLook(kind: string): Look {
  const [noun, verb = ''] = kind.split('.')
  const states: Record<string, string> = { added: 'todo', unclaimed: 'todo', reopened: 'todo', ready: 'ready', claimed: 'doing', unblocked: 'doing', blocked: 'blocked', reported: 'done', accepting: 'done', accepted: 'accepted', integrated: 'accepted', cancelled: 'cancelled' }
  if (noun === 'task' && states[verb]) return task(states[verb])
  if (/^(task\.(rejected|stale|flagged|eta_passed)|session\.problem|bridge\.offline|\w+\.escalated|decision\.(added|returned|relayed)|budget\.warning)$/.test(kind)) return warning
  if (/^(incident\.raised|budget\.spent|channel\.dropped|decision\.(undelivered|consult_archive_failed))$/.test(kind)) return failure
  if (/^decision\.(submitted|accepted|implemented|answered|approved|refused|withdrawn|expired)$/.test(kind)) return looks.decision(verb)
  if (/^version\.(added|released|landed)$/.test(kind)) return looks.version(verb === 'added' ? 'planned' : 'released')
  if (/^(pipeline|dispatch)\.(completed|failed|cancelled|unknown)$/.test(kind)) return looks.run(verb)
  if (/^message\.(failed|unknown)$/.test(kind)) return looks.message(verb)
  if (/^(incident\.recovered|task\.checked|spec\.(approved|completed))$/.test(kind)) return holds
  return verb === 'paused' ? paused : ['dot', 'muted']
}

/** A status's shape, 14 pixels square. Inside another SVG, place it with x and y. Put its word beside it. */
export function Mark({ look: [shape, tone], className, ...props }: { look: Look } & ComponentProps<'svg'>): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 14 14" width="14" height="14" fill="none" stroke="currentColor" strokeWidth="1.5" strokeLinecap="round" strokeLinejoin="round" className={cn('shrink-0', toneText[tone], className)} {...props}>
      {shapes[shape]}
    </svg>
  )
}

/** A mark and its word, in the status's colour. */
export function Status({ look, className, children }: { look: Look; className?: string; children: ReactNode }): ReactNode {
  return (
    <span className={cn('inline-flex items-center gap-1.5 whitespace-nowrap', toneText[look[1]], className)}>
      <Mark look={look} />
      {children}
    </span>
  )
}
