import type { ReactNode } from 'react'
import { Link } from 'wouter'
import type { Schema } from '@/api/client'
import { pathOf, versionPath } from '@/lib/paths'
import { costOf, t, tokensOf } from './words'

const groups = ['sessions', 'tasks', 'versions'] as const

/** What was spent by session, by task and by version. A grouping with no row is left out. */
export function SpendingTables({ report }: { report: Schema['UsageReport'] }): ReactNode {
  if (report.total.turns === 0) return <p className="rounded-lg border border-dashed px-3 py-2.5 text-muted-foreground">{t('cost.none')}</p>
  return (
    <div className="space-y-2">
      {groups.map((group) => !!report[group]?.length && <Table key={group} group={group} rows={report[group]} total={report[`${group}_total`]} />)}
      <p className="text-xs text-muted-foreground">{t('cost.explain')}</p>
    </div>
  )
}

function Table({ group, rows, total }: { group: (typeof groups)[number]; rows: Schema['UsageRow'][]; total: number }): ReactNode {
  const figure = (text: string | undefined): ReactNode => <td className={text ? undefined : 'text-muted-foreground'}>{text ?? t('word.unknown')}</td>
  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label={t(`cost.${group}`)} className="w-full table-fixed text-right whitespace-nowrap tabular-nums [&_tr>*]:h-8 [&_tr>*]:pr-3 [&_tr>:first-child]:truncate [&_tr>:first-child]:pl-3 [&_tr>:first-child]:text-left">
        <thead className="bg-surface text-xs text-muted-foreground [&_th]:font-medium">
          <tr>
            <th>{t(`cost.${group}`)} <span className="ml-1 font-normal">{total > rows.length && t('cost.dearest', rows.length, total)}</span></th>
            <th className="w-14 max-md:hidden">{t('cost.column.turns')}</th>
            <th className="w-20">{t('cost.token_limit')}</th>
            <th className="w-20">{t('cost.title')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} className="border-t">
              <td title={row.title}>
                <Link href={(group !== 'versions' && pathOf(row.id)) || versionPath(row.id)} className="hover:underline">
                  {group === 'tasks' && <span className="mr-2 text-muted-foreground">{row.id}</span>}
                  {row.title || row.id}
                </Link>
              </td>
              <td className="text-muted-foreground max-md:hidden">{row.turns}</td>
              {figure(tokensOf(row))}
              {figure(costOf(row))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
