import type { Schema } from '@/api/client'
import { amount, dollars } from '@/lib/amounts'
import { t } from './words'

/** Words tokens, context use and cost. What the host did not report is unknown, never 0. */
export function usageWords({ input_tokens: input, output_tokens: output, context_used: used, context_size: size, cost }: Schema['TurnUsage']): Record<'tokens' | 'context' | 'cost', string> {
  return {
    tokens: input === undefined && output === undefined ? t('word.unknown') : t('host.in_out', amount(input), amount(output)),
    context: used !== undefined && size ? `${Math.round((100 * used) / size)}%` : amount(used),
    cost: dollars(cost),
  }
}
