import type { Schema } from '@/api/client'
import { t } from './words'

export function amount(n: number | undefined): string {
  if (n === undefined) return t('word.unknown')
  return n >= 1e6 ? `${(n / 1e6).toFixed(1)}M` : n >= 1e3 ? `${(n / 1e3).toFixed(1)}k` : String(n)
}

/** Words tokens, context use and cost. What the host did not report is unknown, never 0. */
export function usageWords({ input_tokens: input, output_tokens: output, context_used: used, context_size: size, cost }: Schema['TurnUsage']): Record<'tokens' | 'context' | 'cost', string> {
  return {
    tokens: input === undefined && output === undefined ? t('word.unknown') : t('host.in_out', amount(input), amount(output)),
    context: used !== undefined && size ? `${Math.round((100 * used) / size)}%` : amount(used),
    cost: cost === undefined ? t('word.unknown') : cost > 0 && cost < 0.01 ? '<$0.01' : `$${cost.toFixed(2)}`,
  }
}
