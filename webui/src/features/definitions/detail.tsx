import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { patch, type Schema } from '@/api/client'
import { Callout } from '@/components/ui/callout'
import { EditControls, EditSetback } from '@/components/ui/editing'
import { Code, Facts, Text } from '@/components/ui/facts'
import { looks, Status } from '@/components/ui/mark'
import { Section } from '@/components/ui/page'
import { ItemBar, SplitPage } from '@/components/ui/split'
import { toast } from '@/components/ui/toast'
import { offered, useActions } from '@/lib/actions'
import { useEdit } from '@/lib/edits'
import { joined, nameOf } from '@/lib/words'
import { Files } from './files'
import { askCopy, askDelete, askStart, askUp, base } from './forms'
import { problemsOf, problemWords, t } from './words'

type Definition = Schema['Definition']

export function Detail({ definition, bridges, reload }: { definition: Definition; bridges: Schema['Bridge'][]; reload: () => Promise<unknown> }): ReactNode {
  const { id, name, status } = definition
  const texts = Object.fromEntries((definition.files ?? []).filter((file) => !file.private).map(({ path, text }) => [path, text]))
  // An id can pass to another folder, and an edit must not.
  const [edit, begin] = useEdit(`${definition.bridge} ${definition.folder}`, { revision: definition.revision, texts }, async ({ revision, changed, removed }) => {
    await patch('/definitions/{id}', { id, revision, files: Object.entries(changed).map(([path, text]) => ({ path, text })), remove: removed }).finally(reload)
    toast(t('tasks.saved', name))
  })
  const main = offered(definition.verbs, {
    start: { key: 's', label: t('definitions.start'), run: () => askStart(definition, bridges) },
    up: { key: 'u', label: t('definitions.up'), run: () => askUp(definition, bridges) },
    edit: { key: 'e', label: t('tasks.edit'), run: begin },
  })
  const others = offered(definition.verbs, {
    copy: { key: 'c', label: t('definitions.copy'), run: () => askCopy(definition, bridges) },
    delete: { key: 'x', label: t('definitions.delete'), danger: true, run: () => askDelete(definition) },
  })
  useActions(edit ? [] : [...main, ...others], 'panel')
  return (
    <>
      <ItemBar base={base} back={t('definitions.back')} name={name} main={main} others={others} controls={edit && <EditControls edit={edit} />}>
        <span className="text-xs text-muted-foreground">{t(`definitions.kind.${definition.kind}`)}</span>
        {status !== 'ok' && <Status look={looks.definition(status)} className="text-xs">{t(`definitions.status.${status}`)}</Status>}
      </ItemBar>
      <EditSetback edit={edit} />
      <SplitPage label={name}>
        {status === 'hidden' && <Callout title={t('definitions.hidden_note')} />}
        {!!definition.problems?.length && !edit?.error && (
          <Callout title={t('definitions.problems')} look={looks.failure}>
            {problemsOf(definition).map((problem, index) => <Text key={index} className="font-mono text-xs leading-5">{problemWords(problem)}</Text>)}
          </Callout>
        )}
        {!edit && <About definition={definition} />}
        <Files definition={definition} edit={edit} />
      </SplitPage>
    </>
  )
}

function About({ definition }: { definition: Definition }): ReactNode {
  const { members, folder } = definition
  return (
    <>
      <Facts
        facts={[
          [t('definitions.field.description'), definition.description],
          [t('definitions.field.scope'), joined(t(`definitions.scope.${definition.scope}`), definition.bridge)],
          [t('definitions.field.folder'), folder && <Code>{folder}</Code>],
          [t('definitions.field.host'), joined(definition.host, definition.model, definition.effort)],
          [t('chat.role'), definition.role && nameOf('role', definition.role)],
          [t('definitions.field.skills'), definition.skills?.join(', ')],
          [t('definitions.field.mcp'), definition.mcp_servers?.join(', ')],
        ]}
      />
      {!!members?.length && (
        <Section title={t('definitions.members')} aside={members.length}>
          <ul className="divide-y rounded-lg border">
            {members.map((member) => (
              <li key={member.name} className="px-3 py-2">
                <div className="flex items-baseline gap-2 whitespace-nowrap">
                  <span className="truncate font-medium">{member.name}</span>
                  <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">{joined(member.role && nameOf('role', member.role), member.host, member.model, member.primary && t('definitions.primary'))}</span>
                  {member.session ? (
                    <Link href={`/chat/${encodeURIComponent(member.session)}`} className="text-xs text-primary hover:underline">{t('definitions.runs_as', member.session)}</Link>
                  ) : (
                    <span className="text-xs text-muted-foreground">{t('definitions.not_running')}</span>
                  )}
                </div>
                <Text className="text-xs text-muted-foreground">{member.description}</Text>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  )
}
