import type { ReactNode } from 'react'
import { Empty } from '@/components/ui/state'
import { t } from '@/lib/words'

export default function Chat(): ReactNode {
  return <Empty title={t('tab.chat')} />
}
