import { useState, type ReactNode } from 'react'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Section, Toolbar } from '@/components/ui/page'
import { Back } from '@/components/ui/split'
import { Loaded } from '@/components/ui/state'
import { open, Rows } from '@/features/overview/row'
import { useActions, type Action } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { useSelection } from '@/lib/selection'
import { sentence } from '@/lib/words'
import { budgetRow, setBudgetAction } from './budget'
import { SpendingTables } from './tables'
import { spendingWords, t } from './words'

const pageSize = 100

export default function Usage(): ReactNode {
  const [limit, setLimit] = useState(pageSize)
  const query = useView('/usage', { limit }, { keepPrevious: true })
  const [set] = useActions([setBudgetAction()])
  useActions([{ key: 'esc', label: t('cost.back'), run: () => navigate('/') }])
  const longer: Action = { key: 'm', label: t('cost.more'), run: () => setLimit(limit * 4) }
  return (
    <>
      <Toolbar>
        <Back href="/" label={sentence(t('cost.back'))} always />
        <h2 className="flex-1 font-semibold">{t('cost.page')}</h2>
        <ActionButton action={set} variant="primary" />
      </Toolbar>
      <Loaded query={query}>{(report) => <Report report={report} longer={Math.max(report.sessions_total, report.tasks_total, report.versions_total) > limit && longer} />}</Loaded>
    </>
  )
}

function Report({ report, longer }: { report: Schema['UsageReport']; longer: Action | false }): ReactNode {
  const budgets = (report.budgets ?? []).map(budgetRow)
  const [selected, select] = useSelection(budgets.map(({ key }) => key))
  const row = budgets.find(({ key }) => key === selected)
  useActions([row && { key: 'enter', label: t('shell.open'), run: () => open(row) }, ...(row?.actions ?? []), longer])
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-4xl space-y-6 p-4 md:p-6">
        <Section title={t('cost.budgets')} aside={budgets.length || ''}>
          <Rows rows={budgets} none={t('cost.no_budget')} selected={selected} onSelect={select} />
        </Section>
        <Section title={t('cost.title')} aside={report.total.turns > 0 && spendingWords(report.total)} controls={<ActionButton action={longer} variant="ghost" size="sm" />}>
          <SpendingTables report={report} />
        </Section>
      </div>
    </div>
  )
}
