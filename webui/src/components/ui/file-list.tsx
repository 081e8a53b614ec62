import { Paperclip, X } from 'lucide-react'
import { useRef, type ReactNode, type RefObject } from 'react'
import { useStore, type Store } from '@/lib/store'
import { sentence, withWords } from '@/lib/words'
import { Badge } from './badge'
import { Button } from './button'

const t = withWords({ 'files.remove': ['Remove %s', '移除 %s'] })

/** The names of files that are about to be sent, each with a way to leave it out. */
export function FileBadges<Named extends { name: string }>({ files, onRemove }: { files: Named[]; onRemove: (file: Named) => void }): ReactNode {
  return files.map((file, index) => (
    <Badge key={index} className="h-6 max-w-full pr-0">
      <span className="truncate">{file.name}</span>
      <button type="button" className="grid size-6 shrink-0 place-items-center" aria-label={t('files.remove', file.name)} onClick={() => onRemove(file)}>
        <X className="size-3" />
      </button>
    </Badge>
  ))
}

/** The browser's file dialog, which a click on ref opens. It can pick the same file twice running. */
export function FileDialog({ ref, onPick }: { ref: RefObject<HTMLInputElement | null>; onPick: (files: File[]) => void }): ReactNode {
  return (
    <input
      ref={ref} type="file" multiple hidden
      onChange={({ target }) => {
        onPick([...(target.files ?? [])])
        target.value = ''
      }}
    />
  )
}

/** Collects files in a store, for a form to upload when it is sent. */
export function FilePicker({ store }: { store: Store<File[]> }): ReactNode {
  const files = useStore(store)
  const dialog = useRef<HTMLInputElement>(null)
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <Button onClick={() => dialog.current?.click()}><Paperclip />{sentence(t('host.attach_file'))}</Button>
      <FileBadges files={files} onRemove={(file) => store.set(files.filter((other) => other !== file))} />
      <FileDialog ref={dialog} onPick={(picked) => store.set([...files, ...picked])} />
    </div>
  )
}
