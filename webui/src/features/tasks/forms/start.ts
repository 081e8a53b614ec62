import { get, post, type Schema } from '@/api/client'
import { plain } from '@/components/ui/fields'
import { openForm } from '@/components/ui/form'
import { toast } from '@/components/ui/toast'
import { t } from '../words'

async function start(id: string, host: string | undefined): Promise<void> {
  const { worktree } = await post('/tasks/{id}/start', { id, host })
  toast(worktree?.status === 'making' ? t('tasks.setting_up', id) : t('tasks.started', id, worktree?.executor ?? ''))
}

/** Starts a task at once, and asks only if there are several agents to choose from. */
export async function startTask({ id, title }: Pick<Schema['Task'], 'id' | 'title'>): Promise<void> {
  const agents = (await get('/agents', {})).items ?? []
  if (agents.length < 2) {
    toast(t('tasks.starting', id))
    return start(id, agents[0]?.id)
  }
  openForm({
    title: t('tasks.start.title', id),
    note: `${title}\n${t('tasks.start.note')}`,
    verb: t('tasks.start'),
    fields: [{ name: 'host', label: t('chat.host'), options: agents.map(({ id }) => plain(id)) }],
    submit: ({ host }) => start(id, host),
  })
}
