import { useView } from '@/api/queries'
import { plain } from '@/components/ui/fields'
import type { Option } from '@/components/ui/input'
import type { Version } from '../model'
import { t } from '../words'

/** What the forms and filters choose among. */
export interface Choices {
  versions: Version[]
  planned: Option[]
  assignees: Option[]
}

export function useChoices(): Choices {
  const versions = useView('/versions', {}).data?.items ?? []
  const sessions = useView('/sessions', { limit: 0 }).data?.items ?? []
  return {
    versions,
    planned: versions.filter(({ status }) => status === 'planned').map(({ id }) => plain(id)),
    assignees: [{ value: 'owner', label: t('word.you') }, ...sessions.map(({ name }) => plain(name))],
  }
}
