import type { Schema } from '@/api/client'
import { amount, dollars } from '@/lib/amounts'
import { joined, withWords } from '@/lib/words'

export const t = withWords({
  'cost.page': ['Cost and budgets', '花费与预算'],
  'cost.column.turns': ['Turns', '回合'],
  'cost.no_budget': ['No budget is set, so nothing is limited.', '未设置预算，因此没有任何限制。'],
  'cost.more': ['show more rows', '显示更多行'],
  'cost.back': ['back to Overview', '返回总览'],
})

type Spending = Schema['Spending']

/** Tokens in and out together, with + if some turns reported none; undefined if all did. */
export function tokensOf({ input_tokens: input, output_tokens: output, turns_without_tokens: missing }: Spending): string | undefined {
  return input === undefined && output === undefined ? undefined : amount((input ?? 0) + (output ?? 0)) + (missing ? '+' : '')
}

/** Like tokensOf, in US dollars. */
export function costOf({ cost, turns_without_cost: missing }: Spending): string | undefined {
  return cost === undefined ? undefined : dollars(cost) + (missing ? '+' : '')
}

export function spendingWords(spending: Spending): string {
  const tokens = tokensOf(spending)
  return joined(costOf(spending) ?? t('cost.cost_unknown'), tokens ? t('cost.tokens', tokens) : t('cost.tokens_unknown'), t.count('cost.turns', spending.turns))
}
