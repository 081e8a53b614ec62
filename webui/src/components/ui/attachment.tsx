import { useQuery } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useCallback, useState, type ReactNode } from 'react'
import { download, saveAttachment, type Schema } from '@/api/client'
import { bytes } from '@/lib/amounts'
import { visible } from '@/lib/visible'
import { withWords } from '@/lib/words'
import { ActionButton } from './action-button'
import { Dialog, openDialog } from './dialog'
import { Output } from './facts'
import { Sheet } from './source'
import { ErrorNote } from './state'

const t = withWords({
  'attachment.download': ['download %s', '下载 %s'],
  'attachment.enlarge': ['Enlarge %s', '放大 %s'],
  'attachment.tail': ['Only its last %s are shown.', '仅显示末尾 %s。'],
  'attachment.no_preview': ['No preview; download it to look.', '无法预览，请下载后查看。'],
})

type File = Schema['Attachment']

const largestShown = 16 << 20
const tailBytes = 32 << 10

function pictureType({ name, media_type: type = '' }: File): string | undefined {
  if (/^image\/(png|jpeg|gif|webp)$/.test(type)) return type
  return /\.svg$/i.test(name) ? 'image/svg+xml' : undefined
}

/** An attached file: a picture as a picture, any text, HTML too, as text, and the rest by its name. */
export function Attachment({ file }: { file: File }): ReactNode {
  const type = pictureType(file)
  const shown = (file.size ?? 0) <= largestShown && (!!type || !!file.media_type?.startsWith('text/'))
  const { data, error } = useQuery({
    queryKey: ['attachment', file.id, type],
    queryFn: async () => {
      const blob = await download(file.id)
      return type ? new Blob([blob], { type }) : blob.slice(-tailBytes).text()
    },
    enabled: shown,
    meta: { live: false },
  })
  const controls = (
    <>
      <span className="shrink-0 text-xs text-muted-foreground">{bytes(file.size ?? 0)}</span>
      <ActionButton action={{ label: t('attachment.download', file.name), run: () => saveAttachment(file) }} variant="ghost" size="icon"><Download /></ActionButton>
    </>
  )
  return (
    <Sheet title={visible(file.name)} controls={controls}>
      <ErrorNote error={error} className="m-2" />
      {data instanceof Blob && <Thumbnail picture={data} name={file.name} />}
      {typeof data === 'string' && (file.size ?? 0) > tailBytes && <Remark>{t('attachment.tail', bytes(tailBytes))}</Remark>}
      {typeof data === 'string' && <Output label={file.name} className="overflow-x-auto rounded-none border-0 bg-background whitespace-pre">{data}</Output>}
      {data === undefined && !error && <Remark>{t(shown ? 'word.loading' : 'attachment.no_preview')}</Remark>}
    </Sheet>
  )
}

function Remark({ children }: { children: string }): ReactNode {
  return <p className="px-3 py-2 text-xs text-muted-foreground">{children}</p>
}

function Thumbnail({ picture, name }: { picture: Blob; name: string }): ReactNode {
  const [broken, setBroken] = useState(false)
  if (broken) return <Remark>{t('attachment.no_preview')}</Remark>
  const enlarge = (): void => openDialog((close) => <Dialog title={name} onClose={close} className="max-w-5xl"><Picture picture={picture} name={name} className="min-h-0" /></Dialog>)
  return (
    <button type="button" aria-label={t('attachment.enlarge', name)} onClick={enlarge} onError={() => setBroken(true)} className="block w-full">
      <Picture picture={picture} name={name} className="max-h-72" />
    </button>
  )
}

// An SVG runs no script inside an img. Its address ends once it has loaded, so it cannot be opened as a page either.
// Plots are drawn for paper, and so stay on white in the dark theme.
function Picture({ picture, name, className }: { picture: Blob; name: string; className: string }): ReactNode {
  const load = useCallback(
    (image: HTMLImageElement) => {
      const address = URL.createObjectURL(picture)
      const end = (): void => URL.revokeObjectURL(address)
      image.addEventListener('load', end, { once: true })
      image.src = address
      return end
    },
    [picture],
  )
  return <img ref={load} alt={name} className={`w-full bg-white object-contain ${className}`} />
}
