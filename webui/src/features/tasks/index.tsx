import type { ReactNode } from 'react'
import { Empty } from '@/components/ui/state'
import { t } from '@/lib/words'

export default function Tasks(): ReactNode {
  return <Empty title={t('tab.tasks')} />
}
