import { GitBranch, House, MessageSquare, Scale, ScrollText, Server } from 'lucide-react'
import { lazy, type ComponentType } from 'react'

// The server answers these paths, and /usage, with the page; see httpserver/dashboard.go.
export const tabs = [
  { name: 'overview', path: '/', Icon: House },
  { name: 'tasks', path: '/tasks', Icon: GitBranch },
  { name: 'cluster', path: '/cluster', Icon: Server },
  { name: 'chat', path: '/chat', Icon: MessageSquare },
  { name: 'decisions', path: '/decisions', Icon: Scale },
  { name: 'log', path: '/log', Icon: ScrollText },
] as const

export type Tab = (typeof tabs)[number]

/** The pages among which a tab switches, in their order. */
export const sections = [
  { name: 'tasks', tab: 'tasks', path: '/tasks' },
  { name: 'schedules', tab: 'tasks', path: '/tasks/schedules' },
  { name: 'specs', tab: 'tasks', path: '/tasks/specs' },
  { name: 'sessions', tab: 'chat', path: '/chat' },
  { name: 'pipelines', tab: 'chat', path: '/chat/pipelines' },
  { name: 'definitions', tab: 'chat', path: '/chat/definitions' },
] as const

export type Section = (typeof sections)[number]

export interface Page {
  route: string
  tab: Tab['name']
  section?: Section['name']
  View: ComponentType
}

/** The first whose route matches is shown. Its code loads then. */
export const pages: Page[] = [
  { route: '/', tab: 'overview', View: lazy(() => import('@/features/overview')) },
  { route: '/usage', tab: 'overview', View: lazy(() => import('@/features/usage')) },
  { route: '/tasks/schedules/:id?', tab: 'tasks', section: 'schedules', View: lazy(() => import('@/features/schedules')) },
  { route: '/tasks/specs/:id?', tab: 'tasks', section: 'specs', View: lazy(() => import('@/features/specs')) },
  { route: '/tasks/:id/review', tab: 'tasks', View: lazy(() => import('@/features/review')) },
  { route: '/tasks/:id?', tab: 'tasks', section: 'tasks', View: lazy(() => import('@/features/tasks')) },
  { route: '/cluster/:id?', tab: 'cluster', View: lazy(() => import('@/features/cluster')) },
  { route: '/chat/pipelines/:id?', tab: 'chat', section: 'pipelines', View: lazy(() => import('@/features/pipelines')) },
  { route: '/chat/definitions/:id?', tab: 'chat', section: 'definitions', View: lazy(() => import('@/features/definitions')) },
  { route: '/chat/:id/files', tab: 'chat', View: lazy(() => import('@/features/files')) },
  { route: '/chat/:id?', tab: 'chat', section: 'sessions', View: lazy(() => import('@/features/chat')) },
  { route: '/decisions/:id?', tab: 'decisions', View: lazy(() => import('@/features/decisions')) },
  { route: '/log', tab: 'log', View: lazy(() => import('@/features/log')) },
]
