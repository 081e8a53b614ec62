import { House } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { Link } from 'wouter'
import { post, type Schema } from '@/api/client'
import { useCanWrite, useView } from '@/api/queries'
import { connection } from '@/api/stream'
import { ActionButton } from '@/components/ui/action-button'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/page'
import { Empty, Loaded } from '@/components/ui/state'
import { budgetRow, setBudgetAction } from '@/features/usage/budget'
import { SpendingTables } from '@/features/usage/tables'
import { spendingWords } from '@/features/usage/words'
import { useActions, type Action } from '@/lib/actions'
import { navigate } from '@/lib/paths'
import { useSelection } from '@/lib/selection'
import { joined, nameOf, sentence, t } from '@/lib/words'
import { attentionRow, newsRow } from './attention'
import { channelRow, testChannelsAction } from './channels'
import { open, Rows, type Row } from './row'
import { changeRow, teamRows, versionRow } from './rows'

export default function Overview(): ReactNode {
  return <Loaded query={useView('/overview', {})}>{(overview) => <Answers overview={overview} />}</Loaded>
}

function Answers({ overview }: { overview: Schema['Overview'] }): ReactNode {
  const { changes, tasks, usage } = overview
  const sessions = overview.sessions ?? []
  const latest = changes.latest ?? []
  const needs = (overview.needs_you ?? []).map((item) => attentionRow('needs', item, sessions))
  const changed = [...(overview.news ?? []).toReversed().map(newsRow), ...latest.toReversed().map(changeRow)]
  const versions = (overview.versions ?? []).map(versionRow)
  const team = teamRows(overview.claimed ?? [], sessions)
  const problems = (overview.problems ?? []).map((item) => attentionRow('problem', item, sessions))
  const budgets = (usage.budgets ?? []).map(budgetRow)
  const channels = (useView('/channels', {}, { poll: 5000 }).data?.items ?? []).map(channelRow)
  const all = [...needs, ...changed, ...versions, ...team, ...problems, ...budgets, ...channels]

  const [selected, select] = useSelection(all.map((row) => row.key))
  const row = all.find(({ key }) => key === selected)
  const seen: Action | false = changes.total > 0 && { key: 'm', label: t('overview.seen'), writes: true, run: () => post('/overview/seen', { seq: overview.seq }) }
  const allCost: Action = { key: '$', label: t('cost.all'), run: () => navigate('/usage') }
  const testChannels = channels.length > 0 && testChannelsAction()
  useActions([row && { key: 'enter', label: t('shell.open'), run: () => open(row) }, ...(row?.actions ?? []), seen, allCost, setBudgetAction(), testChannels])
  useSeenOnLeaving(useCanWrite() && changes.total > 0 ? overview.seq : undefined)

  if (all.length + tasks.total + usage.total.turns === 0) return <Welcome />
  const list = (rows: Row[], none: string): ReactNode => <Rows rows={rows} none={none} selected={selected} onSelect={select} />
  const counts = joined(...(['ready', 'doing', 'blocked', 'done'] as const).map((state) => tasks[state] > 0 && `${tasks[state]} ${nameOf('task', state)}`))
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto grid max-w-[90rem] gap-6 p-4 md:p-6 xl:grid-cols-[3fr_2fr] xl:gap-8">
        <div className="min-w-0 space-y-6">
          <Section title={t('overview.needs_you')} aside={overview.needs_you_total > needs.length ? t('overview.first', needs.length, overview.needs_you_total) : needs.length || ''}>
            {list(needs, t('overview.nothing'))}
          </Section>
          <Section title={t('overview.changes')} aside={changes.total > latest.length ? t('overview.latest', latest.length) : changed.length || ''} controls={<ActionButton action={seen} variant="ghost" size="sm" />}>
            {list(changed, t('overview.nothing'))}
          </Section>
        </div>
        <div className="min-w-0 space-y-6">
          <Section title={t('overview.versions')} aside={counts}>{list(versions, t('overview.no_version'))}</Section>
          <Section title={t('overview.team')}>{list(team, t('overview.no_session'))}</Section>
          <Section title={t('overview.problems')} aside={problems.length || ''}>{list(problems, t('overview.none_known'))}</Section>
          {budgets.length > 0 && <Section title={t('cost.budgets')}>{list(budgets, '')}</Section>}
          {usage.total.turns > 0 && (
            <Section title={t('cost.title')} aside={spendingWords(usage.total)} controls={<ActionButton action={allCost} variant="ghost" size="sm" />}>
              <SpendingTables report={usage} />
            </Section>
          )}
          {channels.length > 0 && <Section title={t('channels.title')} controls={<ActionButton action={testChannels} variant="ghost" size="sm" />}>{list(channels, '')}</Section>}
        </div>
      </div>
    </div>
  )
}

/** Marks as seen only what was on screen. If that fails the changes stay listed, which loses nothing. */
function useSeenOnLeaving(seq: number | undefined): void {
  const shown = useRef(seq)
  useEffect(() => {
    if (!document.hidden) shown.current = seq
  })
  useEffect(
    () => () => {
      const left = location.pathname !== '/' && connection.get().state === 'live'
      if (left && shown.current !== undefined) post('/overview/seen', { seq: shown.current }).catch(() => undefined)
    },
    [],
  )
}

function Welcome(): ReactNode {
  return (
    <Empty icon={<House />} title={t('overview.empty')} text={t('overview.empty_explain')}>
      {useCanWrite() && (
        <>
          <Button asChild variant="primary"><Link href="/chat">{sentence(t('overview.empty_chat'))}</Link></Button>
          <Button asChild variant="ghost"><Link href="/tasks">{t('overview.empty_tasks')}</Link></Button>
        </>
      )}
    </Empty>
  )
}
