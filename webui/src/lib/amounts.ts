import { t } from './words'

/** A count of tokens, as 12.3k. One that was not reported is unknown, never 0. */
export function amount(n: number | undefined): string {
  if (n === undefined) return t('word.unknown')
  const [size, unit] = ([[1e9, 'B'], [1e6, 'M'], [1e3, 'k']] as const).find(([size]) => n >= size * 0.99995) ?? [1, '']
  return `${Number((n / size).toFixed(1))}${unit}`
}

export function dollars(cost: number | undefined): string {
  if (cost === undefined) return t('word.unknown')
  return `$${cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2)}`
}

export function bytes(count: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(count, 1)) / 10), 5)
  const scaled = count / 1024 ** power
  return `${scaled.toFixed(power > 0 && scaled < 100 ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'][power]}`
}
