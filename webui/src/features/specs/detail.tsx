import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { post, type Schema } from '@/api/client'
import { EditControls, EditSetback } from '@/components/ui/editing'
import { Facts, stampOf } from '@/components/ui/facts'
import { Status } from '@/components/ui/mark'
import { IdLink } from '@/components/ui/page'
import { Sheet, Source } from '@/components/ui/source'
import { ItemBar, SplitPage } from '@/components/ui/split'
import { toast } from '@/components/ui/toast'
import { Relatives } from '@/features/tasks/relatives'
import { offered, useActions, type Actions } from '@/lib/actions'
import { useEdit } from '@/lib/edits'
import { navigate } from '@/lib/paths'
import { actorName, joined, nameOf } from '@/lib/words'
import { askComment, Comments } from './comments'
import { DocumentLink } from './document'
import { SpecText } from './text'
import { labelOf, stateOf, t } from './words'

type Spec = Schema['SpecDetail']

const base = '/tasks/specs'

export function Detail({ spec, reload }: { spec: Spec; reload: () => Promise<unknown> }): ReactNode {
  const { id, name } = spec
  const [edit, begin] = useEdit(id, { revision: spec.digest, texts: { [name]: spec.text } }, async ({ changed, revision }) => {
    // To the API a blank text means no change.
    if (!changed[name]?.trim()) throw new Error(t('specs.blank'))
    const saved = await post('/specs/{id}/revise', { id, text: changed[name], digest: revision }).finally(reload)
    toast(t('tasks.saved', labelOf(saved)))
    navigate(`${base}/${saved.id}`)
  })
  const versions = spec.versions ?? []
  const another = versions[(versions.findIndex((version) => version.id === id) + 1) % versions.length]
  const card = spec.signoff && { key: 'D', label: t('chat.open_card'), run: () => navigate(`/decisions/${spec.signoff}`) }
  const awaits = spec.signoff_status === 'open'
  const [comment] = offered(spec.verbs, { comment: { key: 'm', label: t('specs.comment'), run: () => askComment(spec) } })
  const main: Actions = [
    awaits && card,
    ...offered(spec.verbs, {
      submit: { key: 's', label: t('specs.submit'), run: () => post('/specs/{id}/submit', { id }).then(({ signoff = '' }) => toast(t('specs.submitted', id, signoff))) },
      revise: { key: 'e', label: t('specs.revise'), run: begin },
    }),
  ]
  const others: Actions = [comment, !awaits && card, another && another.id !== id && { key: 'v', label: t('specs.other_version'), run: () => navigate(`${base}/${another.id}`) }]
  useActions(edit ? [] : [...main, ...others], 'panel')

  const [look, state] = stateOf(spec)
  return (
    <>
      <ItemBar base={base} back={t('specs.back')} name={id} main={main} others={others} controls={edit && <EditControls edit={edit} />}>
        <Status look={look} className="text-xs">{state}</Status>
      </ItemBar>
      <EditSetback edit={edit} />
      <SplitPage label={id}>
        <About spec={spec} />
        {edit ? (
          <Sheet title={name}><Source label={t('specs.text')} text={edit.texts[name] ?? ''} autoFocus onChange={(text) => edit.change(name, text)} /></Sheet>
        ) : (
          <SpecText text={spec.text} digest={spec.digest} />
        )}
        <Relatives title={t('specs.tasks')} tasks={spec.work} />
        <Comments spec={spec} add={comment} />
      </SplitPage>
    </>
  )
}

function About({ spec }: { spec: Spec }): ReactNode {
  const versions = spec.versions?.toReversed().map((version) => (
    <Link key={version.id} href={`${base}/${version.id}`} title={stateOf(version)[1]} aria-current={version.id === spec.id || undefined} className="rounded px-1.5 text-primary hover:bg-muted aria-[current]:bg-selected aria-[current]:text-foreground">
      v{version.version}
    </Link>
  ))
  return (
    <Facts
      facts={[
        [t('chat.name'), joined(spec.name, nameOf('specs.kind', spec.kind))],
        [t('specs.field.versions'), <>{versions}<span className="text-muted-foreground">{spec.superseded_by && t('specs.superseded_by', spec.superseded_by)}</span></>],
        [t('specs.field.for'), spec.for && <IdLink id={spec.for} />],
        [t('specs.field.author'), spec.author.by_id ? <Link href={`/chat/${spec.author.by_id}`} className="text-primary hover:underline">{spec.author.by}</Link> : actorName(spec.author.by)],
        [t('specs.field.edited'), stampOf(spec.edited)],
        [t('specs.field.signoff'), spec.signoff && <><IdLink id={spec.signoff} />{joined(nameOf('decision', spec.signoff_status ?? ''), spec.approval && stampOf(spec.approval))}</>],
        [t('specs.field.document'), spec.document && <DocumentLink document={spec.document} />],
      ]}
    />
  )
}
