import type { ReactNode } from 'react'
import { Link } from 'wouter'
import type { Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { Badge } from '@/components/ui/badge'
import { Drawer } from '@/components/ui/drawer'
import { Capped, Code, Facts, Passage, stampOf, Step, Text } from '@/components/ui/facts'
import { eventLook, looks, Mark, Status } from '@/components/ui/mark'
import { ActionMenu } from '@/components/ui/menu'
import { IdLink, Section } from '@/components/ui/page'
import { Loaded } from '@/components/ui/state'
import { Relayed } from '@/features/decisions/relay'
import { useAllowed } from '@/lib/actions'
import { shortCommit } from '@/lib/commit'
import { versionPath } from '@/lib/paths'
import { age, moment, useNow } from '@/lib/time'
import { joined, nameOf, sentence } from '@/lib/words'
import type { TabActions } from '../actions'
import type { TaskDetail } from '../model'
import { ProofBadge, proofOf, warningsOf } from '../proof'
import { Relatives } from '../relatives'
import { Jobs } from '../task-line'
import { assigneeOf, flagWarning, standing, t } from '../words'

export function TaskDrawer({ id, actions, onClose }: { id: string; actions: TabActions; onClose: () => void }): ReactNode {
  const query = useView('/tasks/{id}', { id }, { keepPrevious: true })
  const header = (
    <>
      <span className="flex-1 truncate font-medium tabular-nums">{query.data?.id ?? id}</span>
      {query.data && <ActionButton action={actions.edit} variant="ghost" />}
      {query.data && <ActionMenu actions={[...actions.others, ...actions.verbs.filter((verb) => verb.danger)]} />}
    </>
  )
  return (
    <Drawer label={id} header={header} onClose={onClose}>
      <Loaded query={query}>{(task) => <Task key={task.id} task={task} current={!query.isPlaceholderData} actions={actions} />}</Loaded>
    </Drawer>
  )
}

/** Lays a task out in the order in which someone who must accept it reads it. It is not current while the next one loads. */
function Task({ task, current, actions }: { task: TaskDetail; current: boolean; actions: TabActions }): ReactNode {
  const now = useNow()
  const verbs = useAllowed(actions.verbs).filter((verb) => !verb.quiet && !verb.danger)
  return (
    <div className="space-y-4">
      <div className="space-y-2">
        <h2 className="text-lg leading-snug font-semibold wrap-anywhere">{task.title}</h2>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Status look={looks.task(task.status, task.ready)} className="whitespace-normal wrap-anywhere">{standing({ ...task, eta: undefined })}</Status>
          <ProofBadge task={task} />
          <span className="text-muted-foreground">{age(task.status_at, now)}</span>
        </p>
        {warningsOf(task).map((flag) => (
          <p key={flag} className="flex gap-1.5 text-warn"><Mark look={looks.warning} className="mt-0.75" />{flagWarning(flag)}</p>
        ))}
      </div>
      {verbs.length > 0 && (
        <div className="flex flex-wrap gap-2">
          {verbs.map((verb) => <ActionButton key={verb.label} action={verb} variant={verb.key === (task.status === 'done' ? 'w' : 'S') ? 'primary' : 'outline'} />)}
        </div>
      )}
      {task.relay && current && <Relayed relay={task.relay} />}
      <TaskFacts task={task} />
      <hr />
      <Passage title={t('tasks.section.blocker')} text={task.blocker} />
      <Passage title={t('tasks.field.criteria')} text={task.criteria} />
      {(task.report ?? task.acceptance) && <Records task={task} />}
      <Passage title={t('tasks.field.body')} text={task.body} />
      <Relatives title={t('tasks.field.needs')} tasks={task.prerequisites} />
      <Relatives title={t('tasks.section.dependants')} tasks={task.dependants} />
      <Relatives title={t('tasks.section.children')} tasks={task.children} />
      <Section title={t('tasks.section.history')} aside={t('tasks.section.newest')}>
        <Capped items={(task.history ?? []).toReversed()}>
          {(record, index) => (
            <Step key={index} mark={<Mark look={eventLook(`task.${record.kind}`)} />} title={sentence(nameOf('record', record.kind))} aside={stampOf(record)}>
              <Text className="text-muted-foreground">{record.text}</Text>
            </Step>
          )}
        </Capped>
      </Section>
    </div>
  )
}

function TaskFacts({ task }: { task: TaskDetail }): ReactNode {
  const link = 'text-primary hover:underline'
  const code = (text: string | undefined): ReactNode => text && <Code>{text}</Code>
  const { worktree, origin } = task
  return (
    <Facts
      facts={[
        [t('tasks.field.version'), task.version ? <Link href={versionPath(task.version)} className={link}>{task.version}</Link> : t('graph.no_version')],
        [t('tasks.field.assignee'), task.assignee_id ? <Link href={`/chat/${task.assignee_id}`} className={link}>{task.assignee}</Link> : assigneeOf(task)],
        [t('tasks.field.priority'), `P${task.priority}`],
        [t('tasks.field.eta'), task.eta && moment(task.eta)],
        [t('tasks.field.attempt'), task.attempt > 1 && task.attempt],
        [t('tasks.field.parent'), task.parent && <IdLink id={task.parent} />],
        [t('tasks.field.decisions'), task.waits_for_decisions?.map((id) => <IdLink key={id} id={id} />)],
        [t('tasks.field.jobs'), task.jobs && <Jobs task={task} />],
        [t('tasks.field.labels'), task.labels?.length && task.labels.map((label) => <Badge key={label} className="h-auto min-h-5 shrink rounded-[10px] whitespace-normal">{label}</Badge>)],
        [t('tasks.field.repo'), code(task.repo)],
        [t('tasks.field.paths'), code(task.paths?.join('\n'))],
        [t('tasks.field.check'), code(task.check)],
        [t('tasks.field.worktree'), worktree && <>{code(worktree.branch)}<span title={worktree.directory} className={worktree.why ? 'text-warn' : 'text-muted-foreground'}>{joined(nameOf('worktree', worktree.status), worktree.why)}</span></>],
        [t('tasks.field.origin'), origin && joined(t(`tasks.source.${origin.source}`), origin.id)],
      ]}
    />
  )
}

/** Report, acceptance and integration are three records, and one that is missing says so. */
function Records({ task }: { task: TaskDetail }): ReactNode {
  const { report, intent, acceptance, integration } = task
  const step = (title: string, record: Schema['Stamp'] | undefined, missing: string, text: ReactNode): ReactNode => (
    <Step mark={<Mark look={looks.fact(!!record)} />} title={title} aside={record ? stampOf(record) : missing}>{text}</Step>
  )
  const reported = <><Text>{report?.summary}</Text><Text className="font-mono text-xs text-muted-foreground">{report?.commit}</Text></>
  const accepted = acceptance && <><Text>{acceptance.evidence}</Text><Text className="text-xs text-muted-foreground">{joined(proofOf(task)?.words, acceptance.check && t('review.check', acceptance.check))}</Text></>
  const merged = integration && <><Text>{t('tasks.merged', integration.version)}</Text><Text className="font-mono text-xs text-muted-foreground">{joined(integration.branch, shortCommit(integration.commit))}</Text></>
  return (
    <Section title={t('tasks.section.records')}>
      <ol className="rounded-lg border bg-surface p-3 font-medium [&_p]:font-normal [&_.text-xs]:font-normal">
        {step(t('tasks.section.report'), report, t('tasks.unreported'), reported)}
        {intent && <Step mark={<Mark look={looks.proof('integration_pending')} />} title={t('tasks.section.intent')} aside={stampOf(intent)}><Text>{intent.evidence}</Text></Step>}
        {step(t('tasks.section.acceptance'), acceptance, t('tasks.unaccepted'), accepted)}
        {step(t('tasks.section.integration'), integration, t('tasks.unmerged'), merged)}
      </ol>
    </Section>
  )
}
