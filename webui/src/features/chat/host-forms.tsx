import { patch, post, type Schema } from '@/api/client'
import { Button } from '@/components/ui/button'
import { openForm } from '@/components/ui/form'
import { runAction } from '@/lib/actions'
import { joined, sentence } from '@/lib/words'
import { awaitHost } from './await-host'
import { copy } from '@/lib/clipboard'
import { showSession } from './start'
import { t } from './words'

type Session = Schema['Session']

export function askFork({ id, name }: Session): void {
  openForm({
    title: joined(t('host.fork'), name),
    note: t('host.fork_note'),
    verb: t('host.fork'),
    fields: [{ name: 'name', label: t('chat.name'), hint: `${name}-fork` }],
    submit: (values) => post('/sessions/{id}/fork', { id, name: values.name.trim() }).then(showSession),
  })
}

/** Writes a word so that a POSIX shell reads it back as it is. */
function quoted(word: string): string {
  return /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}

export function askOpen({ id, name, host }: Session): void {
  const title = joined(t('host.open'), name)
  async function open(): Promise<void> {
    const opened = await post('/sessions/{id}/open', { id })
    const command = `cd ${quoted(opened.directory ?? '')} && ${(opened.command ?? []).map(quoted).join(' ')}`
    const note = (
      <div className="space-y-3">
        <p>{t('host.run_this', opened.machine ?? opened.bridge ?? '')}</p>
        <pre className="rounded-md border bg-surface p-3 text-xs whitespace-pre-wrap select-all">{command}</pre>
        <Button onClick={() => void runAction({ run: () => copy(command) })}>{sentence(t('host.copy'))}</Button>
      </div>
    )
    openForm({ title, note })
  }
  openForm({ title, note: t('host.open_note', host ?? ''), verb: t('shell.open'), submit: open })
}

/** Picks a model, and then one of that model's efforts if it has any. */
export function askModel(session: Session): void {
  const title = joined(t('host.pick_model'), session.name)
  const own = { value: '', label: t('host.default') }
  const save = (model: string, effort: string): Promise<unknown> => patch('/sessions/{id}', { id: session.id, model, effort })

  function askEffort(model: string, efforts: string[]): unknown {
    if (efforts.length === 0) return save(model, '')
    const options = [own, ...efforts.map((value) => ({ value, label: value }))]
    const value = efforts.find((effort) => effort === session.effort)
    return openForm({ title: joined(title, model || own.label), fields: [{ name: 'effort', label: t('host.effort'), value, options }], submit: ({ effort }) => save(model, effort) })
  }

  awaitHost(title, post('/hosts/models', { host: session.host ?? '', bridge: session.bridge }), (models) => {
    const items = models.items ?? []
    const options = [own, ...items.map(({ id, name }) => ({ value: id, label: name && name !== id ? `${name} (${id})` : id }))]
    if (session.model && !items.some(({ id }) => id === session.model)) options.push({ value: session.model, label: session.model })
    openForm({
      title,
      verb: t('host.use'),
      fields: [{ name: 'model', label: t('host.model'), value: session.model, options }],
      submit: ({ model }) => askEffort(model, items.find((one) => (model ? one.id === model : one.default))?.efforts ?? []),
    })
  })
}
