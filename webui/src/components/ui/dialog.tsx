import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { Fragment, useEffect, useState, type ReactNode } from 'react'
import { cn } from '@/lib/cn'
import { createStore, useStore } from '@/lib/store'
import { sentence, t } from '@/lib/words'
import { Button } from './button'

interface DialogProps {
  title: string
  onClose: () => void
  /** Leaves out the heading and the padding. */
  bare?: boolean
  className?: string
  children: ReactNode
}

/** A modal dialog, open for as long as it is rendered. On a phone it is a sheet. */
export function Dialog({ title, onClose, bare, className, children }: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement)
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        {/* Radix's overlay injects a style element, which the content security policy forbids. */}
        <div className="fixed inset-0 z-40 bg-black/25 dark:bg-black/60" />
        <Primitive.Content
          data-modal
          aria-describedby={undefined}
          onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus({ preventScroll: true })
          }}
          className={cn(
            'fixed inset-x-0 z-50 mx-auto flex max-h-[88dvh] w-full max-w-lg scroll-pb-24 flex-col overflow-y-auto rounded-xl border bg-popover shadow-2xl outline-none max-md:bottom-0 max-md:rounded-b-none md:top-[12dvh] md:max-h-[78dvh]',
            !bare && 'gap-3 p-5',
            className,
          )}
        >
          <Primitive.Title className={bare ? 'sr-only' : 'pr-8 text-base font-semibold wrap-anywhere'}>{sentence(title)}</Primitive.Title>
          {children}
          {!bare && (
            <Button variant="ghost" size="icon" className="absolute top-4 right-4" aria-label={t('web.close')} onClick={onClose}>
              <X />
            </Button>
          )}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

const shown = createStore<{ id: number; node: ReactNode } | undefined>(undefined)
let opened = 0

/** Shows a Dialog in place of any other. Its close does nothing once another has taken its place. */
export function openDialog(render: (close: () => void) => ReactNode): void {
  const id = ++opened
  shown.set({ id, node: render(() => shown.get()?.id === id && shown.set(undefined)) })
}

export function DialogHost(): ReactNode {
  const dialog = useStore(shown)
  useEffect(() => () => shown.set(undefined), [])
  return dialog && <Fragment key={dialog.id}>{dialog.node}</Fragment>
}
