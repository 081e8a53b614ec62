import { GitBranch, House, MessageSquare, Scale, ScrollText, Server } from 'lucide-react'
import { lazy } from 'react'

// The server answers these paths with the page; see httpserver/dashboard.go.
export const tabs = [
  { name: 'overview', path: '/', Icon: House, Page: lazy(() => import('@/features/overview')) },
  { name: 'tasks', path: '/tasks', Icon: GitBranch, Page: lazy(() => import('@/features/tasks')) },
  { name: 'cluster', path: '/cluster', Icon: Server, Page: lazy(() => import('@/features/cluster')) },
  { name: 'chat', path: '/chat', Icon: MessageSquare, Page: lazy(() => import('@/features/chat')) },
  { name: 'decisions', path: '/decisions', Icon: Scale, Page: lazy(() => import('@/features/decisions')) },
  { name: 'log', path: '/log', Icon: ScrollText, Page: lazy(() => import('@/features/log')) },
] as const

export type Tab = (typeof tabs)[number]
