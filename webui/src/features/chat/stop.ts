import { post } from '@/api/client'
import { toast } from '@/components/ui/toast'
import type { Action } from '@/lib/actions'
import { t } from './words'

export function stopAction(id: string): Action {
  return { key: 's', label: t('chat.stop'), writes: true, run: () => post('/sessions/{id}/stop', { id }).then(({ name }) => toast(t('chat.stop_asked', name))) }
}
