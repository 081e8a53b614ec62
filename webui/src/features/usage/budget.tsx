import { post, type Schema } from '@/api/client'
import { openForm } from '@/components/ui/form'
import { looks, toneText } from '@/components/ui/mark'
import { Meter } from '@/components/ui/page'
import { toast } from '@/components/ui/toast'
import type { Row } from '@/features/overview/row'
import type { Action } from '@/lib/actions'
import { amount, dollars } from '@/lib/amounts'
import { pathOf, versionPath } from '@/lib/paths'
import { joined, nameOf, sentence } from '@/lib/words'
import { spendingWords, t } from './words'

type Budget = Schema['Budget']

const scopes = ['workbench', 'version', 'session', 'task'] as const

function nameOfBudget({ scope = 'workbench', subject, title }: Budget): string {
  return (scope === 'session' && title) || subject || sentence(nameOf('budget_scope', scope))
}

/** Sets a new budget, or the limits of one that exists. */
function askBudget(budget?: Budget): void {
  openForm<'scope' | 'subject' | 'cost' | 'tokens'>({
    title: joined(t('cost.set_title'), budget && nameOfBudget(budget)),
    note: t('cost.set_note'),
    fields: [
      { name: 'scope', label: t('cost.scope'), half: true, options: scopes.map((value) => ({ value, label: t(`budget_scope.${value}`) })), when: () => !budget },
      { name: 'subject', label: t('cost.subject'), hint: t('cost.subject_hint'), half: true, when: ({ scope }) => !budget && scope !== 'workbench' },
      { name: 'cost', label: t('cost.dollars'), hint: t('cost.dollars_hint'), value: budget?.cost?.toString() },
      { name: 'tokens', label: t('cost.token_limit'), hint: t('cost.token_limit_hint'), value: budget?.tokens?.toString() },
    ],
    async submit(values) {
      const set = await post('/budgets', { ...values, ...(budget && { scope: budget.scope, subject: budget.subject }) })
      toast(t('cost.set_done', nameOfBudget(set)))
    },
  })
}

export function setBudgetAction(): Action {
  return { key: 'b', label: t('cost.set'), writes: true, run: () => askBudget() }
}

export function budgetRow(budget: Budget): Row {
  const { scope, subject = '', percent, holds } = budget
  const look = looks.budget(percent === undefined ? 'unknown' : budget.status)
  const limit = [budget.cost && dollars(budget.cost), budget.tokens && t('cost.tokens', amount(budget.tokens))].filter(Boolean).join(' / ')
  const remove = (): void =>
    openForm({ title: t('cost.remove_title', nameOfBudget(budget)), note: t('cost.remove_note'), verb: t('cost.remove'), danger: true, submit: () => post('/budgets/remove', { scope, subject }) })
  return {
    key: `budget ${budget.id}`, look, name: nameOfBudget(budget), title: scope === 'task' ? (budget.title ?? '') : '',
    state: percent === undefined ? undefined : nameOf('budget_status', budget.status),
    detail: joined(budget.used.turns > 0 && spendingWords(budget.used), !!holds?.length && t('cost.holds', holds.join(', '))),
    opens: pathOf(budget.decision ?? '') ?? (scope === 'version' ? versionPath(subject) : (pathOf(subject) ?? '/usage')),
    below: (
      <div className="mt-1 flex items-center gap-3 text-xs text-muted-foreground tabular-nums">
        {percent !== undefined && <Meter share={percent / 100} className={`flex-1 ${toneText[look[1]]}`} />}
        {percent === undefined ? t('cost.used_unknown', limit) : t('cost.used', percent, limit)}
      </div>
    ),
    actions: [{ key: 'e', label: t('tasks.edit'), writes: true, run: () => askBudget(budget) }, { key: 'x', label: t('cost.remove'), writes: true, run: remove }],
    inMenu: true,
  }
}
