import { post } from '@/api/client'
import { toast } from '@/components/ui/toast'
import type { Action } from '@/lib/actions'
import { t } from '@/lib/words'

export function stopAction(id: string): Action {
  return { key: 's', label: t('chat.stop'), writes: true, run: () => post('/sessions/{id}/stop', { id }).then(({ name }) => toast(t('chat.stop_asked', name))) }
}

export function restartAction(id: string): Action {
  return { key: 'R', label: t('host.restart'), writes: true, run: () => post('/sessions/{id}/restart', { id }).then(({ name }) => toast(t('host.restarted', name))) }
}
