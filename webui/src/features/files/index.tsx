import { File as FileIcon, RotateCw } from 'lucide-react'
import { Fragment, type ReactNode } from 'react'
import { Link, useParams, useSearch } from 'wouter'
import { post, type Schema } from '@/api/client'
import { useView } from '@/api/queries'
import { ActionButton } from '@/components/ui/action-button'
import { EditControls, EditSetback } from '@/components/ui/editing'
import { Toolbar } from '@/components/ui/page'
import { Source } from '@/components/ui/source'
import { Back } from '@/components/ui/split'
import { Empty, ErrorNote, Loaded } from '@/components/ui/state'
import { toast } from '@/components/ui/toast'
import { useActions, type Action } from '@/lib/actions'
import { bytes } from '@/lib/amounts'
import { useEdit, type Edit } from '@/lib/edits'
import { filePath, navigate } from '@/lib/paths'
import { moment } from '@/lib/time'
import { visible } from '@/lib/visible'
import { joined, sentence, t } from '@/lib/words'
import { Folder } from './folder'

export default function Files(): ReactNode {
  const { id } = useParams<{ id: string }>()
  useSearch()
  const path = new URLSearchParams(location.search).get('path') ?? ''
  return <Loaded query={useView('/sessions/{id}', { id })}>{(session) => <Workspace key={`${session.id} ${path}`} session={session} path={path} />}</Loaded>
}

function Workspace({ session, path }: { session: Schema['Session']; path: string }): ReactNode {
  const { id } = session
  const query = useView('/sessions/{id}/files', { id, path }, { onDemand: true })
  const file = query.data
  const [draft, begin] = useEdit(`${id} ${path}`, { revision: file?.revision ?? '', texts: { [path]: file?.text ?? '' } }, async ({ revision, changed }) => {
    await post('/sessions/{id}/files', { id, path, revision, text: changed[path] ?? '' }).finally(query.refetch)
    toast(t('tasks.saved', path))
  })
  // An edit stays in reach if its file can no longer be read, but then nothing is known to be newer.
  const edit = draft && (file ? draft : { ...draft, newer: undefined })
  const parts = path.split('/').filter(Boolean)
  const change: Action | undefined = file?.editable ? { key: 'e', label: t('tasks.edit'), writes: true, run: begin } : undefined
  const reload: Action = { key: 'r', label: t('files.reload'), run: query.refetch }
  const up: Action = { key: 'backspace', label: t('files.up'), run: () => navigate(filePath(id, parts.slice(0, -1).join('/'))) }
  useActions(edit ? [] : [change, parts.length > 0 && up, reload, { key: 'esc', label: t('files.close'), run: () => navigate(`/chat/${id}`) }])
  return (
    <>
      <Toolbar className="pr-2">
        <Back href={`/chat/${id}`} label={sentence(t('files.close'))} always />
        <nav aria-label={t('files.open')} title={session.directory} className="min-w-32 flex-1 wrap-anywhere text-muted-foreground">
          {[session.name, ...parts].map((name, depth) => (
            <Fragment key={depth}>
              {depth > 0 && <span className="mx-1.5">/</span>}
              <Link href={filePath(id, parts.slice(0, depth).join('/'))} aria-current={depth === parts.length ? 'page' : undefined} className="hover:underline aria-[current]:font-semibold aria-[current]:text-foreground">{visible(name)}</Link>
            </Fragment>
          ))}
        </nav>
        {edit ? <EditControls edit={edit} /> : (
          <>
            {file && file.kind !== 'folder' && <span className="text-xs text-muted-foreground max-md:hidden">{joined(bytes(file.size), moment(file.modified_at))}</span>}
            <ActionButton action={change} />
            <ActionButton action={reload} variant="ghost" size="icon"><RotateCw /></ActionButton>
          </>
        )}
      </Toolbar>
      <EditSetback edit={edit} />
      {(file ?? edit) && <ErrorNote error={query.error} className="m-3" />}
      {edit ? <Text path={path} text={edit.texts[path] ?? ''} edit={edit} /> : <Loaded query={query}>{(loaded) => <Content session={id} file={loaded} />}</Loaded>}
    </>
  )
}

function Content({ session, file }: { session: string; file: Schema['File'] }): ReactNode {
  if (file.kind === 'folder') return <Folder session={session} folder={file} />
  if (file.kind === 'binary') return <Empty icon={<FileIcon />} title={visible(file.path)} text={t('files.binary')} />
  return (
    <>
      {file.why && <p className="shrink-0 border-b bg-surface px-4 py-1.5 text-xs wrap-anywhere text-muted-foreground">{sentence(t('files.read_only', file.why))}</p>}
      {file.text ? <Text path={file.path} text={file.text} /> : <Empty icon={<FileIcon />} title={t('files.empty_file')} />}
    </>
  )
}

function Text({ path, text, edit }: { path: string; text: string; edit?: Edit }): ReactNode {
  return (
    <div tabIndex={edit ? undefined : 0} className="grid min-h-0 flex-1 grid-cols-1 overflow-y-auto">
      <Source label={path} text={text} autoFocus onChange={edit && ((next) => edit.change(path, next))} />
    </div>
  )
}
